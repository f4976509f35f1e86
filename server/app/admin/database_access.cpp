#include "server/app/admin/database_access.hpp"

#include <filesystem>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/runtime/setup_error.hpp"

namespace sixfold::server::admin {

DatabaseAccess::DatabaseAccess(const Config& config, bool may_create) : address_(config.database) {
  if (address_.empty()) reach_private(config.data, may_create);
}

void DatabaseAccess::reach_private(const std::string& data, bool may_create) {
  namespace fs = std::filesystem;
  if (data.empty()) throw SetupError("HOME is not set, so name a data folder with --data");
  // Files that another user made here would keep the server from starting.
  if (struct stat folder{}; stat(data.c_str(), &folder) == 0 && folder.st_uid != geteuid()) {
    throw SetupError("the data folder " + data + " belongs to user " +
                     std::to_string(folder.st_uid) + ". Run this as that user, with sudo -u");
  }
  std::error_code error;
  if (!may_create && !fs::exists(data + "/postgres/PG_VERSION", error)) {
    throw SetupError("there is no database in " + data +
                     ". Name the server's settings with --config, --data or --database");
  }
  if (fs::create_directories(data, error)) fs::permissions(data, fs::perms::owner_all);
  if (error) throw SetupError("cannot create the data folder " + data + ": " + error.message());

  lock_ = File(data + "/server.lock", O_RDONLY | O_CREAT);
  if (lock_.try_lock()) postgres_.emplace(loop_, data);
  // A socket's path may have 107 bytes at most; this name for the folder is always short.
  cluster_ = File(data + "/postgres", O_PATH | O_DIRECTORY);
  address_ = "host=/proc/" + fs::read_symlink("/proc/self").string() + "/fd/" +
             std::to_string(cluster_.descriptor()) + " port=5432 user=sixfold dbname=postgres";
}

}  // namespace sixfold::server::admin
