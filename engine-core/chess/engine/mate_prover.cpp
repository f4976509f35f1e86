#include "engine-core/chess/engine/mate_prover.hpp"

#include <algorithm>
#include <utility>

#include "engine-core/chess/moves.hpp"

namespace sixfold::chess {
namespace {

constexpr std::uint64_t nodes_between_polls = 4096;

}  // namespace

MateProver::MateProver(const History& game, std::function<bool()> should_stop)
    : root_(game.current()), should_stop_(std::move(should_stop)) {
  const auto reach = std::min<std::size_t>(root_.halfmove_clock(), game.moves().size());
  const auto recent = game.positions().last(reach + 1);
  for (const Position& position : recent) {
    if (std::ranges::count(recent, position.hash(), &Position::hash) > 1) {
      seen_twice_.push_back(position.hash());
    }
  }
}

std::vector<Move> MateProver::prove(std::span<const Move> first_moves, int moves) {
  std::vector<Move> line{mating_move(root_, first_moves, moves)};
  if (line.front() == Move::null()) return {};

  for (Position now = root_.after(line.front()); !stopped_ && --moves > 0;) {
    int longest = 0;
    std::pair<Move, Move> continuation{};
    for (const Move reply : legal_moves(now)) {
      for (int needed = 1; needed <= moves; ++needed) {
        const Move answer = mating_move(now.after(reply), needed);
        if (answer == Move::null()) continue;
        if (needed > longest) continuation = {reply, answer};
        longest = std::max(longest, needed);
        break;
      }
    }
    if (longest == 0) break;
    line.insert(line.end(), {continuation.first, continuation.second});
    now = now.after(continuation.first).after(continuation.second);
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

bool MateProver::claimable(const Position& position) const {
  return position.halfmove_clock() >= fifty_move_plies ||
         std::ranges::find(seen_twice_, position.hash()) != seen_twice_.end();
}

/// Whether the side to move is mated, now or after at most `moves` more of the other side's.
bool MateProver::is_lost(const Position& position, int moves) {
  if (moves == 0) return position.in_check() && legal_moves(position).empty();
  const MoveList replies = legal_moves(position);
  if (replies.empty()) return position.in_check();
  return !claimable(position) && std::ranges::all_of(replies, [&](Move reply) {
    const Position next = position.after(reply);
    return !claimable(next) && mating_move(next, moves) != Move::null();
  });
}

}  // namespace sixfold::chess
