#pragma once

#include <array>
#include <cstddef>

#include "engine-core/chess/position.hpp"

namespace sixfold::chess {

/// The instructions that move generation uses. Both give the same moves in the same order.
enum class Instructions {
  portable,
  fastest,  ///< BMI2 and POPCNT where the CPU runs them well, else as `portable`.
};

class MoveList {
 public:
  /// A position has at most 15 pieces of 27 moves each, and a king of 10.
  static constexpr std::size_t capacity = 15 * 27 + 10;

  void push_back(Move move) { moves_[size_++] = move; }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] Move operator[](std::size_t index) const { return moves_[index]; }
  [[nodiscard]] const Move* begin() const { return moves_.data(); }
  [[nodiscard]] const Move* end() const { return moves_.data() + size_; }

 private:
  std::array<Move, capacity> moves_;
  std::size_t size_ = 0;
};

MoveList legal_moves(const Position& position, Instructions instructions = Instructions::fastest);

}  // namespace sixfold::chess
