#pragma once

#include <string>
#include <string_view>

#include <boost/scope/unique_fd.hpp>

// Files that the server needs in order to start. Each function throws a SetupError that names the
// path and the cause.
namespace sixfold::server {

/// Owns a file descriptor.
class File {
 public:
  File() = default;
  /// Opens with the flags of open(2). A new file is for its owner alone.
  File(const std::string& path, int flags);

  [[nodiscard]] int descriptor() const { return descriptor_.get(); }

  /// Takes an exclusive lock, which lasts until every copy of the descriptor is closed.
  [[nodiscard]] bool try_lock() const;

 private:
  boost::scope::unique_fd descriptor_;
};

std::string read_file(const std::string& path);

/// Replaces the file whole or not at all, even if the power fails.
void write_file(const std::string& path, std::string_view text);

/// Renames, and waits until the new name is on disk.
void rename_durably(const std::string& from, const std::string& to);

/// Creates the data folder if need be. Whoever locks the file may run what is in the folder.
File open_data_lock(const std::string& folder);

}  // namespace sixfold::server
