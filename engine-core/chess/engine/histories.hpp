#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "engine-core/chess/engine/candidates.hpp"

namespace sixfold::chess {

/// A score with history gravity: it nears its limit ever more slowly, so recent updates count most.
template <int limit>
class HistoryEntry {
 public:
  [[nodiscard]] int value() const { return value_; }

  void add(int bonus) {
    bonus = std::clamp(bonus, -limit / 4, limit / 4);
    value_ = static_cast<std::int16_t>(value_ + bonus - value_ * std::abs(bonus) / limit);
  }

 private:
  std::int16_t value_ = 0;
};

/// How often a move has been best: the history heuristic.
using MoveHistory = HistoryEntry<16'384>;

/// By the side, the piece that moves and its target.
template <class T>
class PerMove {
 public:
  T& at(Color side, const Candidate& move) { return all_[side][move.piece][move.move.to()]; }

 private:
  std::array<std::array<PerSquare<T>, piece_letters.size()>, 2> all_{};
};

/// The history of the quiet moves that follow one earlier move.
using ContinuationHistory = PerMove<MoveHistory>;

/// The continuation histories of the moves one, two and four plies ago.
using Continuations = std::array<ContinuationHistory*, 3>;

/// One thread's butterfly, continuation, capture and correction histories. They last a game.
class Histories {
 public:
  ContinuationHistory* continuation_of(Color side, const Candidate& move) {
    return &continuations_.at(side, move);
  }
  ContinuationHistory* no_continuation() { return &no_continuation_; }

  int quiet_history(Color side, const Candidate& move, const Continuations& continuations) {
    return butterfly(side, move.move).value() + continuations[0]->at(side, move).value() +
           continuations[1]->at(side, move).value() + continuations[2]->at(side, move).value() / 2;
  }

  void update_quiet(Color side, const Candidate& move, const Continuations& continuations,
                    int bonus) {
    butterfly(side, move.move).add(bonus);
    for (ContinuationHistory* continuation : continuations) {
      if (continuation != &no_continuation_) continuation->at(side, move).add(bonus);
    }
  }

  MoveHistory& butterfly(Color side, Move move) { return butterfly_[side][move.from()][move.to()]; }

  /// An empty target counts as a king.
  MoveHistory& capture_history(const Position& position, const Candidate& move) {
    return captures_.at(position.turn(), move)[position.board().type_at(move.move.to())];
  }

  /// Correction history: by how much searches have differed from the static evaluation in
  /// positions with the same pawns, or with one side's pieces on the same squares.
  int correction(const Position& position) {
    const auto [pawns, whites, blacks] = corrections_for(position);
    return (3 * pawns->value() + 2 * (whites->value() + blacks->value())) / correction_divisor;
  }

  void update_correction(const Position& position, int error, int depth) {
    for (Correction* entry : corrections_for(position)) entry->add(error * depth / 3);
  }

 private:
  using Correction = HistoryEntry<1024>;
  static constexpr int correction_divisor = 96;
  static constexpr int correction_bits = 14;

  std::array<Correction*, 3> corrections_for(const Position& position) {
    const auto mix = [](Bitboard a, Bitboard b) {
      const std::uint64_t half = a * 0x9E37'79B9'7F4A'7C15;
      return ((half ^ half >> 32 ^ b) * 0xBF58'476D'1CE4'E5B9) >> (64 - correction_bits);
    };
    const Board& board = position.board();
    const auto pieces = [&](Color color) {
      const Bitboard own = board.sides[color];
      return mix(own & ~board.pawns, own & (board.straight | board.knights));
    };
    auto& tables = corrections_[position.turn()];
    return {&tables[0][mix(board.pawns, board.pawns & board.sides[white])],
            &tables[1][pieces(white)], &tables[2][pieces(black)]};
  }

  std::array<PerSquare<PerSquare<MoveHistory>>, 2> butterfly_{};
  PerMove<ContinuationHistory> continuations_;
  ContinuationHistory no_continuation_;
  PerMove<std::array<MoveHistory, piece_letters.size()>> captures_;
  std::array<std::array<std::array<Correction, 1 << correction_bits>, 3>, 2> corrections_{};
};

}  // namespace sixfold::chess
