#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <thread>

#include "engine-core/chess/engine/engine.hpp"
#include "server/runtime/loop.hpp"

namespace sixfold::server::bridges {

struct EngineSettings {
  int level = max_level;
  int threads = 1;
  int hash_mb = 16;
  int overhead_ms = 300;  ///< Kept back from the clock for each move's way to the site.
  int think_ms = 0;       ///< The longest thought; 0 to leave it to the clock.
};

/// The engine of one game, on a thread of its own.
class Thinker {
 public:
  /// The score is for the side that moves.
  using Done = std::function<void(chess::Move move, int score)>;

  Thinker(Loop& loop, const EngineSettings& settings);
  ~Thinker() { stop(); }

  /// Replaces any thought under way. There must be a legal move. `done` is called on the loop.
  void think(const chess::History& history, std::optional<SearchClock> clock, Done done);

  /// Ends the thought, whose `done` is then never called.
  void stop();

  [[nodiscard]] bool thinking() const { return done_ != nullptr; }

 private:
  Loop& loop_;
  EngineSettings settings_;
  std::uint64_t seed_;
  chess::Engine engine_;
  std::shared_ptr<Done> done_;
  std::atomic<bool> cancel_ = false;
  std::jthread thread_;
};

}  // namespace sixfold::server::bridges
