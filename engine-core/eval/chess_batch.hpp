#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

// How chess code asks for many evaluations at once.
namespace sixfold::eval {

/// A board as the side to move sees it, playing upwards. It must hold one king of each side, and
/// at most 32 pieces.
struct ChessBoard {
  static constexpr int squares = 64;
  static constexpr int most_pieces = 32;
  static constexpr int types = 6;  ///< PNBRQK. A code is 1 + type, and 6 more for the rival.
  static constexpr int own_king = types;
  static constexpr int rival_king = 2 * types;

  /// Four bits for each square from a1, the low bits first: a piece's code, or 0.
  std::array<std::uint8_t, squares / 2> codes{};

  [[nodiscard]] constexpr int at(int square) const {
    return codes[static_cast<std::size_t>(square / 2)] >> (square % 2 * 4) & 15;
  }

  /// The square must be empty.
  constexpr void put(int square, int code) {
    codes[static_cast<std::size_t>(square / 2)] |= code << (square % 2 * 4);
  }
};

/// Runs the chess network on whole boards. Any number of threads may call it at once.
class ChessEvaluator {
 public:
  virtual ~ChessEvaluator() = default;

  /// Returns when `scores`, which has room for each board, holds exactly what `evaluate_scalar`
  /// gives. It cannot fail: an evaluator that loses its device must finish on the CPU.
  virtual void evaluate(std::span<const ChessBoard> boards, std::span<std::int32_t> scores) = 0;
};

}  // namespace sixfold::eval
