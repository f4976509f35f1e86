#include "engine-core/chess/engine/move_picker.hpp"

#include <span>
#include <utility>

#include "engine-core/chess/engine/see.hpp"

namespace sixfold::chess {
namespace {

constexpr int killer_bonus = 1 << 20;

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

MovePicker::MovePicker(const Position& position, Histories& histories, const Hints& hints)
    : position_(position), histories_(histories), hints_(hints) {
  if (hints.ordered) return;
  stage_ = Stage::unordered;
  list_noisy();
  if (quiets_wanted_) list_quiets();
}

const Candidate* MovePicker::next() {
  switch (stage_) {
    case Stage::hash_move:
      stage_ = Stage::list_noisy;
      if (find_hash_move()) return &hash_move_;
      [[fallthrough]];
    case Stage::list_noisy:
      list_noisy();
      stage_ = Stage::good_noisy;
      [[fallthrough]];
    case Stage::good_noisy:
      if (const Candidate* move = take_good_noisy()) return move;
      if (hints_.quiets == nullptr) return nullptr;
      if (quiets_wanted_) {
        list_quiets();
        select_quiet(list_.quiet_begin);
      }
      stage_ = Stage::quiets;
      [[fallthrough]];
    case Stage::quiets:
      if (quiets_wanted_ && list_.quiet_begin < list_.moves.size()) {
        select_quiet(list_.quiet_begin + 1);
        return &list_.moves[list_.quiet_begin++];
      }
      stage_ = Stage::bad_noisy;
      [[fallthrough]];
    case Stage::bad_noisy:
      return bad_begin_ < bad_end_ ? &list_.moves[bad_begin_++] : nullptr;
    case Stage::unordered:
      if (quiets_wanted_ && list_.quiet_begin < list_.moves.size()) {
        return &list_.moves[list_.quiet_begin++];
      }
      return noisy_begin_ < list_.noisy_end ? &list_.moves[noisy_begin_++] : nullptr;
  }
  std::unreachable();
}

bool MovePicker::find_hash_move() {
  if (hints_.hash_move == Move::null()) return false;
  const auto found = candidate_for(position_, hints_.hash_move);
  if (!found || (!found->noisy && (!quiets_wanted_ || hints_.only_quiet_checks))) return false;
  hash_move_ = *found;
  return true;
}

const Candidate* MovePicker::take_good_noisy() {
  while (noisy_begin_ < list_.noisy_end) {
    const Candidate& move = select_best(noisy_begin_++, list_.noisy_end);
    if (move.move == hash_move_.move) continue;
    // A capture with a good history may lose a little, and still count as good.
    const int loss = hints_.quiets == nullptr ? 0 : move.score / tuning::score_per_see_loss;
    if (see_at_least(position_, move.move, -loss)) return &move;
    list_.moves[bad_end_++] = move;
  }
  return nullptr;
}

void MovePicker::list_noisy() {
  list_candidates(position_, MoveKinds::noisy, list_);
  for (Candidate& move : std::span(list_.moves).first(list_.noisy_end)) {
    prefetch(move);
    move.score = tuning::victim_weight * material_gain(position_, move.move) -
                 piece_values[move.piece] + histories_.capture_history(position_, move).value();
  }
}

void MovePicker::list_quiets() {
  list_candidates(position_, MoveKinds::quiet, list_);
  const auto checks = checking_squares(position_.board(), opponent(position_.turn()));
  const QuietHistory history = *hints_.quiets;
  std::size_t kept = list_.moves.size();
  for (std::size_t index = kept; index-- > list_.quiet_begin;) {
    Candidate move = list_.moves[index];
    const auto on = [](Bitboard squares, Square square) {
      return static_cast<int>(contains(squares, square));
    };
    const Bitboard unsafe = hints_.threats->by_lesser[move.piece];
    const int exposed = on(unsafe, move.move.to());
    const int check = on(checks[move.piece], move.move.to());
    move.score = history.ordering_score(move) + tuning::check_bonus * (check & ~exposed) +
                 tuning::escape_bonus[move.piece] * (on(unsafe, move.move.from()) - exposed) +
                 killer_bonus * static_cast<int>(move.move == hints_.killer);
    list_.moves[kept - 1] = move;
    kept -= move.move != hash_move_.move && (check != 0 || !hints_.only_quiet_checks) ? 1 : 0;
  }
  list_.quiet_begin = kept;
}

void MovePicker::prefetch(const Candidate& move) const {
  if (hints_.table == nullptr) return;
  hints_.table->prefetch(position_.likely_hash_after(move.move, move.piece));
}

/// Brings the best quiet move from `index` on to that place.
void MovePicker::select_quiet(std::size_t index) {
  if (index < list_.moves.size()) prefetch(select_best(index, list_.moves.size()));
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
