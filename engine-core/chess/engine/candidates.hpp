#pragma once

#include <array>
#include <cstddef>
#include <optional>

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

enum class MoveKinds { noisy, quiet };

/// Lists the legal moves of one kind.
void list_candidates(const Position& position, MoveKinds kinds, Candidates& list);

/// The move, if it is legal here, whatever position it came from.
std::optional<Candidate> candidate_for(const Position& position, Move move);

}  // namespace sixfold::chess
