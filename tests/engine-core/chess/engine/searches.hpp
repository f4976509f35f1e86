#pragma once

#include "engine-core/chess/engine/engine.hpp"
#include "engine-core/chess/notation.hpp"
#include "engine-core/chess/score.hpp"
#include "tests/engine-core/chess/positions.hpp"

namespace sixfold::chess {

inline EngineOptions small() { return {.hash_mb = 1}; }

inline void play(History& history, std::string_view move) {
  history.play(parse_move(history.current(), move).value());
}

inline SearchResult think(std::string_view fen, const SearchLimits& limits,
                          const EngineOptions& options = small()) {
  return Engine(options).search(History(position_of(fen)), limits);
}

inline std::string choice(const SearchResult& result) { return result.lines.at(0).actions.at(0); }

}  // namespace sixfold::chess
