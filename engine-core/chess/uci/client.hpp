#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

#include "engine-core/base/search.hpp"
#include "engine-core/chess/history.hpp"
#include "engine-core/chess/uci/process.hpp"

namespace sixfold::uci {

/// How to start an engine.
struct Launch {
  std::string program;
  std::vector<std::string> arguments;
  std::vector<std::pair<std::string, std::string>> options;  ///< UCI option names and values.
};

/// An outside UCI engine. No call waits for ever. After a refusal the engine's state is unknown:
/// start another.
class Client {
 public:
  /// Refuses an option that the engine does not offer, and gives up once `closing` is requested.
  static Result<std::unique_ptr<Client>> start(const Launch& launch,
                                               const std::stop_token& closing = {});

  Client(std::unique_ptr<Process> process, std::string name)
      : process_(std::move(process)), name_(std::move(name)) {}

  /// As the engine gives it, such as "Stockfish 15.1".
  [[nodiscard]] const std::string& name() const { return name_; }

  [[nodiscard]] bool offers(std::string_view option) const;

  /// Returns once the engine is ready.
  Result<void> new_game();

  /// The first line starts with the engine's move, and every line is legal. The level and the seed
  /// are not passed on, and the rival's clock is given as equal to the mover's. An engine that is
  /// `patience` past its time, or past a cancellation, has failed.
  Result<SearchResult> search(const chess::History& history, const SearchLimits& limits,
                              std::chrono::milliseconds patience = std::chrono::seconds(1));

  /// What became of the process, if that was the cause of a refusal.
  [[nodiscard]] std::optional<Process::Failure> failure() const { return failure_; }

 private:
  Result<void> greet(const Launch& launch);
  Result<void> wait_until_ready();
  Result<std::string_view> next_line(Process::Deadline deadline);
  Result<void> send(const std::string& text);
  Result<void> prepare(chess::Variant variant, int lines);
  [[nodiscard]] std::unexpected<Error> failed(Process::Failure failure);

  std::unique_ptr<Process> process_;
  std::string name_;
  std::stop_token closing_;
  std::vector<std::string> options_;
  chess::Variant variant_ = chess::Variant::standard;
  int lines_ = 1;
  std::optional<Process::Failure> failure_;
};

}  // namespace sixfold::uci
