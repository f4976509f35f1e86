#pragma once

#include <optional>

#include "engine-core/base/search.hpp"
#include "engine-core/chess/engine/engine.hpp"
#include "engine-core/cube/engine/options.hpp"
#include "engine-core/cube/mcts/memory.hpp"
#include "engine-core/game/game.hpp"

namespace sixfold::ai {

struct Settings {
  chess::EngineOptions chess;
  cube::EngineOptions cube;
  std::size_t cube_memory_bytes = cube::SearchMemory::default_bytes;
};

/// What one search asks for its batches of evaluations. Either may be null.
struct Evaluators {
  std::shared_ptr<eval::ChessEvaluator> chess;  ///< Ranks the root's moves.
  std::shared_ptr<eval::CubeEvaluator> cube;    ///< In place of the one in the settings.
};

/// Finds actions under any rules. It keeps its memory from one search to the next, which may be in
/// another game. One thread at a time may use it.
class Player {
 public:
  explicit Player(Settings settings = {})
      : settings_(std::move(settings)), cube_(settings_.cube_memory_bytes) {}

  /// Looks for the best action of the side to move; refuses a finished game.
  Result<SearchResult> search(const game::Game& game, const SearchLimits& limits,
                              const Evaluators& evaluators = {});

  /// Whether a search at this level would ask for its game's network.
  [[nodiscard]] bool uses_network(const game::Game& game, int level) const;

  /// Forgets what earlier searches found.
  void new_game();

 private:
  Settings settings_;
  std::optional<chess::Engine> chess_;  ///< Made on first use, as its tables are large.
  cube::SearchMemory cube_;
};

/// One search by a new player with the default settings.
Result<SearchResult> search(const game::Game& game, const SearchLimits& limits);

}  // namespace sixfold::ai
