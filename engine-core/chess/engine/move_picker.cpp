#include "engine-core/chess/engine/move_picker.hpp"

#include <utility>

#include "engine-core/chess/engine/see.hpp"

namespace sixfold::chess {
namespace {

constexpr int mvv_weight = 24;
constexpr int killer_bonus = 1 << 20;
constexpr int check_bonus = 9000;
constexpr int escape_bonus = 12'000;  ///< For a piece that steps out of a pawn's reach.

/// A capture with a good history may lose this fraction of it, and still count as good.
constexpr int see_history_divisor = 64;

/// From where each type of piece would attack the king of `victim`.
std::array<Bitboard, piece_letters.size()> checking_squares(const Board& board, Color victim) {
  const Square target = board.king_square(victim);
  const Bitboard diagonal = PortableSliders::diagonal(target, board.occupied());
  const Bitboard straight = PortableSliders::straight(target, board.occupied());
  return {geometry.pawn[victim][target],
          geometry.knight[target],
          diagonal,
          straight,
          diagonal | straight,
          0};
}

}  // namespace

MovePicker::MovePicker(const Position& position, MoveKinds kinds, Histories& histories,
                       const Hints& hints)
    : position_(position),
      kinds_(kinds),
      histories_(histories),
      hints_(hints),
      stage_(hints.ordered ? Stage::hash_move : Stage::unordered) {
  list_candidates(position, kinds, list_);
  no_moves_ = list_.noisy_end == 0 && list_.quiet_begin == list_.moves.size();
}

const Candidate* MovePicker::next() {
  switch (stage_) {
    case Stage::hash_move:
      stage_ = Stage::score_noisy;
      if (const Candidate* move = take_hash_move()) return move;
      [[fallthrough]];
    case Stage::score_noisy:
      score_noisy();
      stage_ = Stage::good_noisy;
      [[fallthrough]];
    case Stage::good_noisy:
      if (const Candidate* move = take_good_noisy()) return move;
      if (kinds_ == MoveKinds::noisy) return nullptr;
      score_quiets();
      stage_ = Stage::quiets;
      [[fallthrough]];
    case Stage::quiets:
      if (list_.quiet_begin < list_.moves.size()) {
        return &select_best(list_.quiet_begin++, list_.moves.size());
      }
      stage_ = Stage::bad_noisy;
      [[fallthrough]];
    case Stage::bad_noisy:
      return bad_begin_ < bad_end_ ? &list_.moves[bad_begin_++] : nullptr;
    case Stage::unordered:
      if (list_.quiet_begin < list_.moves.size()) return &list_.moves[list_.quiet_begin++];
      return noisy_begin_ < list_.noisy_end ? &list_.moves[noisy_begin_++] : nullptr;
  }
  std::unreachable();
}

void MovePicker::keep_quiet_checks() {
  const auto checks = checking_squares(position_.board(), opponent(position_.turn()));
  std::size_t kept = list_.moves.size();
  for (std::size_t index = kept; index-- > list_.quiet_begin;) {
    const Candidate move = list_.moves[index];
    if (contains(checks[move.piece], move.move.to())) list_.moves[--kept] = move;
  }
  list_.quiet_begin = kept;
}

const Candidate* MovePicker::take_hash_move() {
  if (hints_.hash_move == Move::null()) return nullptr;
  const auto take = [this](std::size_t& begin, std::size_t end) -> const Candidate* {
    for (std::size_t index = begin; index < end; ++index) {
      if (list_.moves[index].move != hints_.hash_move) continue;
      std::swap(list_.moves[index], list_.moves[begin]);
      return &list_.moves[begin++];
    }
    return nullptr;
  };
  const Candidate* noisy = take(noisy_begin_, list_.noisy_end);
  return noisy != nullptr ? noisy : take(list_.quiet_begin, list_.moves.size());
}

const Candidate* MovePicker::take_good_noisy() {
  while (noisy_begin_ < list_.noisy_end) {
    const Candidate& move = select_best(noisy_begin_++, list_.noisy_end);
    const int loss =
        kinds_ == MoveKinds::noisy
            ? 0
            : histories_.capture_history(position_, move).value() / see_history_divisor;
    if (see_at_least(position_, move.move, -loss)) return &move;
    list_.moves[bad_end_++] = move;
  }
  return nullptr;
}

void MovePicker::score_noisy() {
  for (std::size_t index = noisy_begin_; index < list_.noisy_end; ++index) {
    Candidate& move = list_.moves[index];
    move.score = mvv_weight * material_gain(position_, move.move) - piece_values[move.piece] +
                 histories_.capture_history(position_, move).value();
  }
}

void MovePicker::score_quiets() {
  if (list_.quiet_begin == list_.moves.size()) return;
  const Board& board = position_.board();
  const Color us = position_.turn();
  const Color them = opponent(us);
  const Bitboard unsafe = pawn_attacks(them, board.pawns & board.sides[them]);
  const auto checks = checking_squares(board, them);
  for (std::size_t index = list_.quiet_begin; index < list_.moves.size(); ++index) {
    Candidate& move = list_.moves[index];
    move.score = histories_.quiet_history(us, move, hints_.continuations);
    const int exposed = move.piece == pawn ? 0 : static_cast<int>(contains(unsafe, move.move.to()));
    const int escapes =
        move.piece == pawn ? 0 : static_cast<int>(contains(unsafe, move.move.from()));
    move.score += escape_bonus * (escapes - exposed);
    if (contains(checks[move.piece], move.move.to())) move.score += check_bonus;
    if (move.move == hints_.killers[0]) move.score += 2 * killer_bonus;
    if (move.move == hints_.killers[1]) move.score += killer_bonus;
  }
}

Candidate& MovePicker::select_best(std::size_t begin, std::size_t end) {
  // With the index in the low bits, a maximum finds it without a branch that is hard to predict.
  constexpr int places = 512;
  static_assert(MoveList::capacity <= places);
  const auto key = [this](std::size_t index) {
    return list_.moves[index].score * places + static_cast<int>(index);
  };
  int best = key(begin);
  for (std::size_t index = begin + 1; index < end; ++index) best = std::max(best, key(index));
  std::swap(list_.moves[begin], list_.moves[best & (places - 1)]);
  return list_.moves[begin];
}

}  // namespace sixfold::chess
