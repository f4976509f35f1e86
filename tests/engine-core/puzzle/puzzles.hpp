#pragma once

#include <ranges>

#include <doctest/doctest.h>

#include "engine-core/base/text.hpp"
#include "engine-core/puzzle/puzzle.hpp"

namespace sixfold::puzzle::test {

/// The FEN of a board that is drawn from the eighth rank down, with dots for empty squares.
inline std::string drawn(std::string_view board, std::string_view rest = "b - - 0 30") {
  std::string fen;
  for (const std::string_view rank : words(board)) {
    if (!fen.empty()) fen += '/';
    for (const char square : rank) {
      if (square == '.' && !fen.empty() && fen.back() >= '1' && fen.back() <= '7') {
        ++fen.back();
      } else {
        fen += square == '.' ? '1' : square;
      }
    }
  }
  return fen + ' ' + std::string(rest);
}

/// After b7b6, either rook mates.
inline const std::string back_rank = drawn(R"(
  ......k.
  .p...ppp
  ........
  ........
  ........
  ........
  ........
  R...R.K.)");

/// After h7h6, d5c7 forks the king and the rook.
inline const std::string knight_fork = drawn(R"(
  r...k...
  .....ppp
  ........
  ...N....
  ........
  ........
  .PP..PPP
  ......K.)");

/// After e34e54, the king takes the rook that is left on c44.
inline const std::string loose_rook = "e34=1R,c44=1R,e64=1K,d45=4K 1 29 14 - 76,0,0,25,0,0 - -";

inline std::vector<std::string> listed(std::string_view text) {
  const auto parts = words(text);
  return {parts.begin(), parts.end()};
}

inline Puzzle puzzle_of(const std::string& position, std::string_view moves,
                        const std::string& rules = "chess") {
  const auto puzzle = checked({.rules = rules, .position = position, .moves = listed(moves)});
  if (!puzzle) FAIL(puzzle.error().message);
  return *puzzle;
}

}  // namespace sixfold::puzzle::test
