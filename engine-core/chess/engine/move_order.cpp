#include "sixfold/chess/engine/move_order.hpp"

#include <algorithm>

#include "sixfold/chess/engine/evaluation.hpp"

namespace sixfold::chess {
namespace {

constexpr std::int16_t best_move_priority = 30'000;
constexpr std::int16_t capture_priority = 20'000;
constexpr std::int16_t killer_priority = 10'000;
constexpr int best_record = killer_priority - 1;

/// The priority of a promising move, by most valuable victim and then least valuable attacker;
/// else 0.
std::int16_t promise(const Position& position, Move move) {
  const int gain = material_gain(position, move);
  if (gain == 0 || (move.kind() == Move::promotion && move.promoted() != queen)) return 0;
  const Board& board = position.board();
  const PieceType attacker = board.type_at(move.from());
  const bool risks_more = piece_values[attacker] > gain + piece_values[pawn] / 2;
  const Bitboard blockers = board.occupied() ^ bit(move.from());
  if (risks_more && board.attackers(opponent(position.turn()), move.to(), blockers) != 0) return 0;
  return static_cast<std::int16_t>(capture_priority + gain - attacker);
}

}  // namespace

Move MoveQueue::pop() {
  auto* const last_entry = entries_.data() + --size_;
  std::swap(*std::ranges::max_element(entries_.data(), last_entry + 1, {}, &Entry::priority),
            *last_entry);
  return last_entry->move;
}

int material_gain(const Position& position, Move move) {
  if (move.kind() == Move::en_passant) return piece_values[pawn];
  int gain = position.is_capture(move) ? piece_values[position.board().type_at(move.to())] : 0;
  if (move.kind() == Move::promotion) gain += piece_values[move.promoted()] - piece_values[pawn];
  return gain;
}

MoveQueue promising(const Position& position, const MoveList& moves) {
  MoveQueue queue;
  for (const Move move : moves) {
    if (const auto priority = promise(position, move)) queue.push(move, priority);
  }
  return queue;
}

MoveQueue MoveOrder::all_moves(const Position& position, int ply) const {
  const Move best = best_moves_[position.hash() % remembered_positions];
  MoveQueue queue;
  for (const Move move : legal_moves(position)) {
    std::int16_t priority = move == best ? best_move_priority : promise(position, move);
    if (priority == 0) {
      priority = move == killers_[ply] ? killer_priority
                                       : records_[position.turn()][move.from()][move.to()];
    }
    queue.push(move, priority);
  }
  return queue;
}

void MoveOrder::reward(const Position& position, Move move, int ply, int depth) {
  best_moves_[position.hash() % remembered_positions] = move;
  if (position.is_capture(move)) return;
  killers_[ply] = move;
  auto& record = records_[position.turn()][move.from()][move.to()];
  record = static_cast<std::int16_t>(std::min(record + depth * depth, best_record));
}

}  // namespace sixfold::chess
