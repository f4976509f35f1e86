#pragma once

#include <random>
#include <string>
#include <string_view>
#include <vector>

#include <doctest/doctest.h>

#include "engine-core/chess/chess960.hpp"
#include "engine-core/chess/fen.hpp"
#include "engine-core/chess/history.hpp"
#include "engine-core/chess/moves.hpp"

namespace sixfold::chess {

constexpr std::string_view kiwipete =
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

inline Position position_of(std::string_view fen, Variant variant = Variant::standard) {
  const auto position = parse_fen(fen, variant);
  if (!position) FAIL(fen, ": ", position.error().message);
  return *position;
}

/// The message of a refusal.
template <class T>
std::string refusal(const Result<T>& result) {
  return result ? "accepted" : result.error().message;
}

/// A game of random moves to its end: from Kiwipete for an even seed, else from a Chess960 start.
/// It castles whenever it can on one move in four, or it hardly ever would.
inline History random_game(unsigned seed) {
  std::mt19937 random(seed);
  const std::string shuffled = chess960_start(static_cast<int>(random() % chess960_start_count));
  History history(seed % 2 == 0 ? position_of(kiwipete) : position_of(shuffled, Variant::chess960));
  while (!history.ending()) {
    const MoveList moves = legal_moves(history.current());
    Move chosen = moves[random() % moves.size()];
    for (const Move move : moves) {
      if (move.kind() == Move::castling && random() % 4 == 0) chosen = move;
    }
    history.play(chosen);
  }
  return history;
}

}  // namespace sixfold::chess
