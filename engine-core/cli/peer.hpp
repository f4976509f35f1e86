#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "engine-core/chess/uci/process.hpp"

namespace sixfold::cli {

/// A UCI engine with Stockfish's `go perft`, running as a child process.
class Peer {
 public:
  /// A name without a slash is looked for on PATH.
  static Result<std::unique_ptr<Peer>> start(const std::string& program);

  Peer(std::string program, std::unique_ptr<uci::Process> process)
      : name_(std::move(program)), process_(std::move(process)) {}

  /// As the engine gives it, such as "Stockfish 15.1".
  [[nodiscard]] const std::string& name() const { return name_; }

  /// Returns once the engine is ready, so that timing `perft` times nothing else.
  Result<void> set_position(const std::string& fen);
  Result<std::uint64_t> perft(int depth);

 private:
  /// Sends a command, and returns the rest of the first line that starts with `answer`.
  Result<std::string> ask(const std::string& command, std::string_view answer,
                          std::chrono::seconds timeout);

  std::string name_;
  std::unique_ptr<uci::Process> process_;
};

}  // namespace sixfold::cli
