#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine-core/base/process/child_process.hpp"

namespace sixfold::uci {

/// A child process that reads and writes lines. It is killed when the object goes.
class Process {
 public:
  using Deadline = std::chrono::steady_clock::time_point;

  enum class Failure { silent, ended, endless_line };

  /// The child gets standard error, and only harmless variables such as PATH.
  static Result<std::unique_ptr<Process>> start(const std::string& program,
                                                const std::vector<std::string>& arguments = {});

  Process(ChildProcess child, int socket) : child_(std::move(child)), socket_(socket) {}
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  /// Adds the line end. It never blocks: false if the process has ended or has stopped reading.
  [[nodiscard]] bool send(std::string_view line) const;

  /// The next line, without its end. It is valid until the next call.
  std::expected<std::string_view, Failure> read_line(Deadline deadline);

 private:
  ChildProcess child_;
  int socket_;
  std::string buffer_;
  std::size_t consumed_ = 0;
};

}  // namespace sixfold::uci
