#pragma once

#include <algorithm>
#include <optional>

namespace sixfold::chess {

// A score is for the side to move, in hundredths of a pawn. Certain results lie above all others.

/// No line of a search is longer than this.
constexpr int max_ply = 200;

/// Giving mate in N plies scores `mate_score - N`, and being mated the negative of that.
constexpr int mate_score = 32'000;

/// A win that the tablebases prove N plies from now scores `tablebase_win - N`.
constexpr int tablebase_win = 20'000 + max_ply;

/// No evaluation goes further from zero.
constexpr int max_score = tablebase_win - max_ply - 1;

constexpr bool is_certain(int score) { return score > max_score || score < -max_score; }

/// The moves to the mate that a score stands for; negative if the side to move is the one mated.
constexpr std::optional<int> mate_in_moves(int score) {
  if (score > tablebase_win) return (mate_score - score + 1) / 2;
  if (score < -tablebase_win) return -(mate_score + score) / 2;
  return std::nullopt;
}

constexpr int score_of_mate(int moves) {
  moves = std::clamp(moves, -max_ply, max_ply);
  return moves > 0 ? mate_score - (2 * moves - 1) : -mate_score - 2 * moves;
}

}  // namespace sixfold::chess
