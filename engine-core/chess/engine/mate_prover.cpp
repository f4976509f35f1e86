#include "sixfold/chess/engine/mate_prover.hpp"

#include <algorithm>

#include "sixfold/chess/history.hpp"
#include "sixfold/chess/moves.hpp"

namespace sixfold::chess {
namespace {

constexpr std::uint64_t nodes_between_polls = 4096;

}  // namespace

std::vector<Move> MateProver::prove(const Position& position, std::span<const Move> first_moves,
                                    int moves) {
  std::vector<Move> line{mating_move(position, first_moves, moves)};
  if (line.front() == Move::null()) return {};

  for (Position now = position.after(line.front()); !stopped_ && --moves > 0;) {
    int longest = 0;
    std::pair<Move, Move> sequel{};
    for (const Move reply : legal_moves(now)) {
      for (int needed = 1; needed <= moves; ++needed) {
        const Move answer = mating_move(now.after(reply), needed);
        if (answer == Move::null()) continue;
        if (needed > longest) sequel = {reply, answer};
        longest = std::max(longest, needed);
        break;
      }
    }
    if (longest == 0) break;
    line.insert(line.end(), {sequel.first, sequel.second});
    now = now.after(sequel.first).after(sequel.second);
  }
  return stopped_ ? std::vector<Move>{} : line;
}

Move MateProver::mating_move(const Position& position, std::span<const Move> candidates,
                             int moves) {
  for (const Move move : candidates) {
    if (++nodes_ % nodes_between_polls == 0 && should_stop_()) stopped_ = true;
    if (stopped_) break;
    if (is_lost(position.after(move), moves - 1)) return move;
  }
  return Move::null();
}

Move MateProver::mating_move(const Position& position, int moves) {
  const MoveList candidates = legal_moves(position);
  return mating_move(position, {candidates.begin(), candidates.end()}, moves);
}

/// Whether the side to move is mated, now or after at most `moves` more of the other side's.
bool MateProver::is_lost(const Position& position, int moves) {
  if (moves == 0) return position.in_check() && legal_moves(position).empty();
  const MoveList replies = legal_moves(position);
  if (replies.empty()) return position.in_check();
  return std::ranges::all_of(replies, [&](Move reply) {
    const Position next = position.after(reply);
    return next.halfmove_clock() < fifty_move_plies && mating_move(next, moves) != Move::null();
  });
}

}  // namespace sixfold::chess
