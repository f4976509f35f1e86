#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "engine-core/chess/engine/candidates.hpp"
#include "engine-core/chess/engine/tuning.hpp"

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

/// The history of the quiet moves that follow one earlier move, or come with one pawn structure.
using ContinuationHistory = PerMove<MoveHistory>;

/// Of one side: by whether the origin and the target are attacked, and by those squares.
using ButterflyHistory = std::array<PerSquare<PerSquare<MoveHistory>>, 4>;

/// The histories that bear on the quiet moves of one position.
struct QuietHistory {
  Color side;
  Bitboard attacked;
  ButterflyHistory* butterflies;
  ContinuationHistory* with_pawns;
  /// Of the moves one, two, four and six plies ago.
  std::array<ContinuationHistory*, 4> continuations;
  const ContinuationHistory* no_move;  ///< Stands for a move that there was not, and stays empty.

  [[nodiscard]] MoveHistory& butterfly(Move move) const {
    const int attacks = 2 * static_cast<int>(contains(attacked, move.from())) +
                        static_cast<int>(contains(attacked, move.to()));
    return (*butterflies)[attacks][move.from()][move.to()];
  }

  /// For pruning and reductions.
  [[nodiscard]] int score(const Candidate& move) const {
    return butterfly(move.move).value() + continuations[0]->at(side, move).value() +
           continuations[1]->at(side, move).value() + continuations[2]->at(side, move).value();
  }

  [[nodiscard]] int ordering_score(const Candidate& move) const {
    return score(move) + with_pawns->at(side, move).value() +
           continuations[3]->at(side, move).value() / 2;
  }

  void update_continuations(const Candidate& move, int bonus) const {
    for (std::size_t back = 0; back < continuations.size(); ++back) {
      if (continuations[back] == no_move) continue;
      continuations[back]->at(side, move).add(back < 2 ? bonus : bonus / 2);
    }
  }

  void update(const Candidate& move, int bonus) const {
    butterfly(move.move).add(bonus);
    with_pawns->at(side, move).add(bonus);
    update_continuations(move, bonus);
  }
};

/// By how much searches have differed from the static evaluation in positions like one: with the
/// same pawns, with either side's pieces on the same squares, or after the same two moves.
struct Corrections {
  using Entry = HistoryEntry<1024>;

  std::array<Entry*, 4> entries;

  [[nodiscard]] int value() const {
    return (tuning::pawn_correction * entries[0]->value() +
            tuning::piece_correction * (entries[1]->value() + entries[2]->value()) +
            tuning::continuation_correction * entries[3]->value()) /
           1024;
  }

  void update(int error, int depth) const {
    for (Entry* entry : entries) entry->add(error * depth / 3);
  }
};

/// One thread's butterfly, continuation, pawn, capture and correction histories. They last a game.
class Histories {
 public:
  ContinuationHistory* continuation_of(Color side, const Candidate& move) {
    return &continuations_.at(side, move);
  }
  ContinuationHistory* no_continuation() { return &no_continuation_; }

  QuietHistory quiets(const Position& position, Bitboard attacked,
                      const std::array<ContinuationHistory*, 4>& continuations) {
    return {position.turn(),
            attacked,
            &butterflies_[position.turn()],
            &with_pawns_[pawn_key(position.board()) >> (64 - pawn_history_bits)],
            continuations,
            &no_continuation_};
  }

  /// An empty target counts as a king.
  MoveHistory& capture_history(const Position& position, const Candidate& move) {
    return captures_.at(position.turn(), move)[position.board().type_at(move.move.to())];
  }

  /// `last` and `before` are the moves that led to the position.
  Corrections corrections(const Position& position, const Candidate& last,
                          const Candidate& before) {
    const Board& board = position.board();
    const auto pieces = [&](Color color) {
      const Bitboard own = board.sides[color];
      return mix(own & ~board.pawns, own & (board.straight | board.knights));
    };
    const auto code = [](const Candidate& move) { return move.piece * 64 + move.move.to(); };
    const auto entry = [&](std::size_t table, std::uint64_t key) {
      return &corrections_[position.turn()][table][key >> (64 - correction_bits)];
    };
    return {{entry(0, pawn_key(board)), entry(1, pieces(white)), entry(2, pieces(black)),
             entry(3, mix(code(last), code(before)))}};
  }

 private:
  static constexpr int pawn_history_bits = 9;
  static constexpr int correction_bits = 14;

  /// Its high bits are the best mixed.
  static std::uint64_t mix(Bitboard a, Bitboard b) {
    const std::uint64_t half = a * 0x9E37'79B9'7F4A'7C15;
    return (half ^ half >> 32 ^ b) * 0xBF58'476D'1CE4'E5B9;
  }
  static std::uint64_t pawn_key(const Board& board) {
    return mix(board.pawns, board.pawns & board.sides[white]);
  }

  std::array<ButterflyHistory, 2> butterflies_{};
  PerMove<ContinuationHistory> continuations_;
  ContinuationHistory no_continuation_;
  std::array<ContinuationHistory, 1 << pawn_history_bits> with_pawns_;
  PerMove<std::array<MoveHistory, piece_letters.size()>> captures_;
  std::array<std::array<std::array<Corrections::Entry, 1 << correction_bits>, 4>, 2> corrections_{};
};

}  // namespace sixfold::chess
