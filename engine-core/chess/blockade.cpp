#include "engine-core/chess/blockade.hpp"

#include <algorithm>

#include "engine-core/chess/reach.hpp"

namespace sixfold::chess {
namespace {

bool is_king(const Reach& reach) { return reach.piece.type == king; }

/// Whether each of the squares can have a piece of its own at the same time (Hall's condition).
bool can_fill(Bitboard squares, std::span<const Reach> pieces) {
  for (Bitboard some = squares; some != 0; some = (some - 1) & squares) {
    const auto fits = [some](const Reach& each) {
      return !is_king(each) && (each.squares & some) != 0;
    };
    if (std::ranges::count_if(pieces, fits) < count(some)) return false;
  }
  return true;
}

}  // namespace

bool blockade_prevents_mate(const Position& position, Color winner) {
  const auto reaches = Reaches::of(position);
  if (!reaches) return false;
  const auto attackers = reaches->of(winner);
  const auto defenders = reaches->of(opponent(winner));
  const Bitboard king_posts = std::ranges::find_if(attackers, is_king)->squares;

  Bitboard attacked = 0;
  for (const Reach& each : attackers) attacked |= is_king(each) ? 0 : each.attacks;

  const Bitboard checks = std::ranges::find_if(defenders, is_king)->squares & attacked;
  for (const Square mated : Squares(checks)) {
    // The defender's own pieces must fill each flight square that nothing attacks.
    const Bitboard flights = geometry.king[mated] & ~attacked;
    if (can_fill(flights, defenders)) return false;
    for (const Square post : Squares(king_posts & ~geometry.king[mated] & ~bit(mated))) {
      const Bitboard left = flights & ~geometry.king[post];
      if (left != flights && can_fill(left, defenders)) return false;
    }
  }
  return true;
}

}  // namespace sixfold::chess
