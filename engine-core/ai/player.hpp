#pragma once

#include <optional>

#include "sixfold/base/search.hpp"
#include "sixfold/chess/engine/engine.hpp"
#include "sixfold/cube/engine/options.hpp"
#include "sixfold/game/game.hpp"

namespace sixfold::ai {

struct Settings {
  chess::EngineOptions chess;
  cube::EngineOptions cube;
};

/// Finds actions under any rules. It keeps its memory from one search to the next, which may be in
/// another game. One thread at a time may use it.
class Player {
 public:
  explicit Player(Settings settings = {}) : settings_(std::move(settings)) {}

  /// Looks for the best action of the side to move; refuses a finished game.
  Result<SearchResult> search(const game::Game& game, const SearchLimits& limits);

  /// Forgets what earlier searches found.
  void new_game();

 private:
  Settings settings_;
  std::optional<chess::Engine> chess_;  ///< Made on first use, as its tables are large.
};

/// One search by a new player with the default settings.
Result<SearchResult> search(const game::Game& game, const SearchLimits& limits);

}  // namespace sixfold::ai
