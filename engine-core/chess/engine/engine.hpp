#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "engine-core/base/search.hpp"
#include "engine-core/chess/engine/options.hpp"
#include "engine-core/chess/history.hpp"

namespace sixfold::eval {
class ChessEvaluator;
}

namespace sixfold::chess {

constexpr int max_search_depth = 100;

/// What UCI can ask of a search beyond its limits.
struct SearchOptions {
  std::vector<Move> only_moves;  ///< Legal moves to choose among; empty for all.
  std::optional<int> mate;       ///< Stop at a mate in this many moves or fewer.
  /// While it is true, time does not run. The caller clears it when the expected move is played.
  const std::atomic<bool>* pondering = nullptr;
  /// If there is one, it ranks the root's moves in one batch before the top level searches them.
  eval::ChessEvaluator* evaluator = nullptr;
  /// Shown each position that is evaluated, on the thread that evaluates it.
  std::function<void(const Position&)> on_evaluation;
};

/// The chess engine. One thread at a time may call it.
class Engine {
 public:
  explicit Engine(const EngineOptions& options = {});
  Engine(Engine&&) noexcept;
  Engine& operator=(Engine&&) noexcept;
  ~Engine();

  /// Throws `std::bad_alloc`, and keeps its old options, if the table does not fit in memory.
  void configure(const EngineOptions& options);

  /// Forgets what earlier searches found. After it, a search on one thread that only depth or nodes
  /// limit gives the same result on every machine.
  void new_game();

  /// Looks for the best move in the current position, which must have a legal one. It may return
  /// before its limits, even while pondering, once looking further cannot change the choice.
  SearchResult search(const History& history, const SearchLimits& limits,
                      const SearchOptions& search_options = {});

  /// How much of the table the last search filled, in thousandths. `on_progress` may call it.
  [[nodiscard]] int hash_full() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Whether a search at this level may evaluate by the network, which is not loaded until one does.
bool uses_network(const EngineOptions& options, int level);

/// What each evaluation says of a position without any search: for the side to move, in hundredths
/// of a pawn.
struct Opinions {
  int classical = 0;
  int network = 0;
};

Opinions opinions(const Position& position, const EngineOptions& options = {});

/// The same, with the network's score from an evaluator.
Opinions opinions(const Position& position, eval::ChessEvaluator& evaluator);

}  // namespace sixfold::chess
