#pragma once

#include <filesystem>

#include "engine-core/base/text.hpp"
#include "engine-core/chess/notation.hpp"
#include "tests/engine-core/chess/positions.hpp"
#include "tests/support/files.hpp"

namespace sixfold::chess {

inline History game_of(std::string_view moves, std::string_view fen = start_fen) {
  History game(position_of(fen));
  for (const std::string_view text : words(moves)) {
    const auto move = parse_move(game.current(), text);
    if (!move) FAIL(text, ": ", move.error().message);
    game.play(*move);
  }
  return game;
}

inline Position after(std::string_view moves, std::string_view fen = start_fen) {
  return game_of(moves, fen).current();
}

/// True only in a build that `./run` did not make.
inline bool no_eco_set() {
  return test::lacking(std::filesystem::exists(SIXFOLD_OPENINGS_PACKAGE));
}

}  // namespace sixfold::chess
