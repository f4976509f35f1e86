#pragma once

#include <cstdint>

#include "engine-core/cube/board.hpp"

namespace sixfold::cube {

/// The cell of a side's home face with the number `u + 8v`.
constexpr Cell face_cell(Side side, int square) { return carried(square, side - 1); }

/// Whether the side would be mated if it were its turn, reprieves aside.
bool is_cornered(const Board& board, Side side);

/// The empty cells of its home face on which the side's king would not be in check, as a bit for
/// each `face_cell`. It tries them out, and leaves the board as it was.
std::uint64_t retreats(Board& board, Side side);

/// The commander of the checking army that stands closest before the side in turn order; or 0.
Side last_checker(const Board& board, Side side);

}  // namespace sixfold::cube
