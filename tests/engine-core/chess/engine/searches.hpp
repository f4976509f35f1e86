#pragma once

#include "../positions.hpp"
#include "sixfold/chess/engine/engine.hpp"
#include "sixfold/chess/notation.hpp"
#include "sixfold/chess/score.hpp"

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
