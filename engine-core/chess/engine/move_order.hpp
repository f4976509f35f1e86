#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "sixfold/chess/moves.hpp"

namespace sixfold::chess {

/// Gives up moves by falling priority. It sorts as it goes, since a search often needs only one.
class MoveQueue {
 public:
  void push(Move move, std::int16_t priority) { entries_[size_++] = {move, priority}; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  Move pop();

 private:
  struct Entry {
    Move move;
    std::int16_t priority;
  };

  std::array<Entry, MoveList::capacity> entries_;
  std::size_t size_ = 0;
};

/// What a move wins at once by capture and promotion, in hundredths of a pawn.
int material_gain(const Position& position, Move move);

/// The captures and promotions among `moves` that do not plainly lose material.
MoveQueue promising(const Position& position, const MoveList& moves);

/// Learns during one search which moves to try first.
class MoveOrder {
 public:
  static constexpr int max_ply = 96;

  /// The move that was best here before, then promising captures, then the quiet move that last
  /// did well at this ply, then the rest by their record.
  [[nodiscard]] MoveQueue all_moves(const Position& position, int ply) const;

  /// Notes that the move was the best so far in a search of this depth.
  void reward(const Position& position, Move move, int ply, int depth);

 private:
  static constexpr std::size_t remembered_positions = 1 << 16;

  /// By hash, unchecked: a collision costs only a poor order.
  std::vector<Move> best_moves_ = std::vector<Move>(remembered_positions);
  std::array<Move, max_ply> killers_{};
  std::array<PerSquare<PerSquare<std::int16_t>>, 2> records_{};  ///< By side, origin and target.
};

}  // namespace sixfold::chess
