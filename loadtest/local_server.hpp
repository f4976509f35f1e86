#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine-core/base/process/child_process.hpp"
#include "loadtest/target.hpp"

namespace sixfold::load {

/// A new folder for temporary files, which is removed with all that it holds.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::string path_;
};

/// The real server with its private PostgreSQL, on free loopback ports. Its rate limits are lifted,
/// since every client has one address.
class LocalServer {
 public:
  /// With no `database`, it runs one of its own.
  LocalServer(std::string program, std::string folder, std::string database = {});

  /// Starts it, on the same ports and data as before if it has run before. Returns at once.
  void start();

  /// Whether it serves yet. Throws std::runtime_error, with the end of its log, if it has ended.
  bool ready();

  void stop() { process_.reset(); }

  /// Ends it with SIGKILL.
  void crash();

  [[nodiscard]] const Target& plain() const { return plain_; }
  [[nodiscard]] const Target& secure() const { return secure_; }
  [[nodiscard]] int pid() const { return process_->id(); }
  [[nodiscard]] int database_pid() const;
  [[nodiscard]] std::string database() const;

 private:
  std::string program_;
  std::string folder_;
  std::string database_;
  Target plain_;
  Target secure_;
  std::optional<ChildProcess> process_;
};

}  // namespace sixfold::load
