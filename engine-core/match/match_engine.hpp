#pragma once

#include <chrono>
#include <expected>
#include <memory>
#include <string>
#include <string_view>

#include "engine-core/match/player_spec.hpp"

namespace sixfold::match {

/// How a player can lose a game off the board.
enum class FaultKind { illegal_move, crash, hang, time_loss };
constexpr int fault_kind_count = 4;

/// "illegal-move", "crash", "hang" or "time-loss".
std::string_view name(FaultKind kind);

struct Fault {
  FaultKind kind;
  std::string message;
};

/// A running engine, ours or an outside one. One thread at a time may use it.
class MatchEngine {
 public:
  /// Refuses an outside engine that does not start, lacks an option or cannot play the rules. One
  /// that is a second more than `time_margin` past its time counts as hung.
  static Result<std::unique_ptr<MatchEngine>> start(const PlayerSpec& spec,
                                                    const game::Rules& rules,
                                                    std::chrono::milliseconds time_margin = {});

  virtual ~MatchEngine() = default;

  [[nodiscard]] virtual std::string name() const = 0;

  /// Restarts an engine that has failed, and refuses if that fails too.
  virtual Result<void> new_game() = 0;

  /// The game must not be over. After a fault, only `new_game` may be called.
  virtual std::expected<SearchResult, Fault> search(const game::Game& game,
                                                    SearchLimits limits) = 0;
};

}  // namespace sixfold::match
