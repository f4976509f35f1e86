#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "engine-core/chess/engine/candidates.hpp"

namespace sixfold::chess {

/// A running verdict. It moves towards its limit ever more slowly, so recent news counts most.
template <int limit>
class Tally {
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
using Record = Tally<16'384>;

/// By the side, the piece that moves and its target.
template <class T>
class PerMove {
 public:
  T& at(Color side, const Candidate& move) { return all_[side][move.piece][move.move.to()]; }

 private:
  std::array<std::array<PerSquare<T>, piece_letters.size()>, 2> all_{};
};

/// The records of quiet moves that follow one earlier move.
using Sequels = PerMove<Record>;

/// The sequels of the moves one, two and four plies ago.
using Context = std::array<Sequels*, 3>;

/// What one thread has learned in this game about moves, and about its own evaluation's errors.
class Experience {
 public:
  Sequels* sequels_of(Color side, const Candidate& move) { return &sequels_.at(side, move); }
  Sequels* sequels_of_no_move() { return &after_no_move_; }

  int quiet_record(Color side, const Candidate& move, const Context& context) {
    return by_squares(side, move.move).value() + context[0]->at(side, move).value() +
           context[1]->at(side, move).value() + context[2]->at(side, move).value() / 2;
  }

  void add_to_quiet(Color side, const Candidate& move, const Context& context, int bonus) {
    by_squares(side, move.move).add(bonus);
    for (Sequels* sequels : context) {
      if (sequels != &after_no_move_) sequels->at(side, move).add(bonus);
    }
  }

  Record& by_squares(Color side, Move move) { return quiets_[side][move.from()][move.to()]; }

  /// An empty target counts as a king.
  Record& noisy_record(const Position& position, const Candidate& move) {
    return captures_.at(position.turn(), move)[position.board().type_at(move.move.to())];
  }

  /// By how much searches have differed from the evaluation in positions with the same pawns, or
  /// with one side's pieces on the same squares.
  int correction(const Position& position) {
    const auto [pawns, whites, blacks] = corrections_for(position);
    return (3 * pawns->value() + 2 * (whites->value() + blacks->value())) / correction_divisor;
  }

  void correct(const Position& position, int error, int depth) {
    for (Correction* tally : corrections_for(position)) tally->add(error * depth / 3);
  }

 private:
  using Correction = Tally<1024>;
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

  std::array<PerSquare<PerSquare<Record>>, 2> quiets_{};
  PerMove<Sequels> sequels_;
  Sequels after_no_move_;
  PerMove<std::array<Record, piece_letters.size()>> captures_;
  std::array<std::array<std::array<Correction, 1 << correction_bits>, 3>, 2> corrections_{};
};

}  // namespace sixfold::chess
