#include "engine-core/chess/history.hpp"

#include <algorithm>
#include <cassert>

#include "engine-core/chess/moves.hpp"

namespace sixfold::chess {

void History::play(Move move) {
  positions_.push_back(current().after(move));
  moves_.push_back(move);
}

void History::undo() {
  assert(!moves_.empty());
  positions_.pop_back();
  moves_.pop_back();
}

std::optional<Ending> History::ending() const {
  const Position& now = current();
  if (legal_moves(now).empty()) return now.in_check() ? Ending::checkmate : Ending::stalemate;
  if (!now.has_mating_material(white) && !now.has_mating_material(black)) {
    return Ending::insufficient_material;
  }
  if (occurrences() >= 5) return Ending::fivefold;
  if (now.halfmove_clock() >= seventy_five_move_plies) return Ending::seventy_five_move;
  return std::nullopt;
}

std::optional<Claim> History::claim() const {
  if (occurrences() >= 3) return Claim::threefold;
  if (current().halfmove_clock() >= fifty_move_plies) return Claim::fifty_move;
  return std::nullopt;
}

int History::occurrences() const {
  // No position from before a capture or pawn move can come again.
  const auto reach = std::min<std::size_t>(current().halfmove_clock(), moves_.size());
  int found = 1;
  for (std::size_t back = 2; back <= reach; back += 2) {
    if (positions_[moves_.size() - back].board() == current().board()) ++found;
  }
  return found;
}

}  // namespace sixfold::chess
