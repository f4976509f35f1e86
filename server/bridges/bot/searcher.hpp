#pragma once

#include <atomic>
#include <memory>
#include <thread>

#include "engine-core/chess/engine/engine.hpp"
#include "server/runtime/async.hpp"

namespace sixfold::server::bridges {

struct EngineSettings {
  int level = max_level;
  int threads = 1;
  int hash_mb = 16;
  int overhead_ms = 300;  ///< Kept back from the clock for each move's way to the site.
  int think_ms = 0;       ///< The longest search; 0 to leave it to the clock.
};

/// The engine of one game, on a thread of its own.
class Searcher {
 public:
  struct Choice {
    chess::Move move;
    int score = 0;  ///< For the side that moves.
  };

  Searcher(Loop& loop, const EngineSettings& settings);
  ~Searcher() { stop(); }

  /// Stops any search under way. There must be a legal move.
  Awaitable<Choice> choose(chess::History history, std::optional<SearchClock> clock);

  /// Ends the search. The coroutine that awaits it is destroyed, and never resumed.
  void stop();

  [[nodiscard]] bool searching() const { return resume_ != nullptr; }

 private:
  Loop& loop_;
  EngineSettings settings_;
  std::uint64_t seed_;
  chess::Engine engine_;
  std::shared_ptr<Completion<Choice>> resume_;
  std::atomic<bool> cancel_ = false;
  std::jthread thread_;
};

}  // namespace sixfold::server::bridges
