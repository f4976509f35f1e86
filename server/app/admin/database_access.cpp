#include "server/app/admin/database_access.hpp"

#include <filesystem>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/app/data_folder.hpp"
#include "server/runtime/setup_error.hpp"

namespace sixfold::server::admin {

DatabaseAccess::DatabaseAccess(const Config& config, bool may_create) : address_(config.database) {
  if (!address_.empty()) return;
  const std::string& data = config.data;
  if (data.empty()) throw SetupError("HOME is not set, so name a data folder with --data");
  // Files that another user made here would keep the server from starting.
  if (struct stat folder{}; stat(data.c_str(), &folder) == 0 && folder.st_uid != geteuid()) {
    throw SetupError("the data folder " + data + " belongs to user " +
                     std::to_string(folder.st_uid) + ". Run this as that user, with sudo -u");
  }
  std::error_code error;
  if (!may_create && !std::filesystem::exists(data + "/postgres/PG_VERSION", error)) {
    throw SetupError("there is no database in " + data +
                     ". Name the server's settings with --config, --data or --database");
  }
  lock_ = open_data_lock(data);
  if (lock_.try_lock()) postgres_.emplace(loop_, data);
  cluster_ = File(data + "/postgres", O_PATH | O_DIRECTORY);
  address_ = socket_address(cluster_);
}

}  // namespace sixfold::server::admin
