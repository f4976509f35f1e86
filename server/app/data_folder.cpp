#include "server/app/data_folder.hpp"

#include <filesystem>

#include <fcntl.h>

#include "server/runtime/setup_error.hpp"

namespace sixfold::server {

File open_data_lock(const std::string& folder) {
  namespace fs = std::filesystem;
  std::error_code error;
  if (fs::create_directories(folder, error)) fs::permissions(folder, fs::perms::owner_all);
  if (error) throw SetupError("cannot create the data folder " + folder + ": " + error.message());
  return {folder + "/server.lock", O_RDONLY | O_CREAT};
}

}  // namespace sixfold::server
