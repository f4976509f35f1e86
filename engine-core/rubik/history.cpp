#include "engine-core/rubik/history.hpp"

#include "engine-core/rubik/simplify.hpp"

namespace sixfold::rubik {

void History::play(Move move) { play(std::span(&move, 1)); }

void History::play(std::span<const Move> moves) {
  if (moves.empty()) return;
  // The span may be a view of this history.
  const Moves added(moves.begin(), moves.end());
  moves_.resize(played_);
  moves_.insert(moves_.end(), added.begin(), added.end());
  played_ = moves_.size();
  cube_.apply(added);
}

std::optional<Move> History::undo() {
  if (played_ == 0) return std::nullopt;
  const Move back = inverse(moves_[--played_]);
  cube_.apply(back);
  return back;
}

std::optional<Move> History::redo() {
  if (played_ == moves_.size()) return std::nullopt;
  const Move again = moves_[played_++];
  cube_.apply(again);
  return again;
}

Moves History::way_back() const { return inverse(simplified(cube_.size(), moves())); }

}  // namespace sixfold::rubik
