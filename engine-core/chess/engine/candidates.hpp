#pragma once

#include <array>
#include <cstddef>

#include "engine-core/chess/moves.hpp"

namespace sixfold::chess {

/// A legal move with what its ordering needs.
struct Candidate {
  Move move;
  PieceType piece;
  bool noisy;  ///< A capture or promotion, but no promotion to less than a queen.
  int score;
};

/// The noisy moves from the front of one array, and the quiet ones from its back.
struct Candidates {
  std::array<Candidate, MoveList::capacity> moves;
  std::size_t noisy_end = 0;
  std::size_t quiet_begin = MoveList::capacity;
};

enum class MoveKinds { noisy, all };

/// Adds the legal moves to an empty list.
void list_candidates(const Position& position, MoveKinds kinds, Candidates& list);

}  // namespace sixfold::chess
