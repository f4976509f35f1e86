#pragma once

#include <vector>

#include "engine-core/cube/position.hpp"
#include "engine-core/eval/cube_batch.hpp"

// A position as a list of facts, which both the hand-written terms and the network add up.
namespace sixfold::cube {

using Input = eval::CubeInput;
using Inputs = std::vector<Input>;

/// The first row of each kind of fact. Cells and slots are those of the owner's frame. Linked
/// armies are images of their commander's, which stands for all three.
namespace row {
constexpr int phase_count = 16;
constexpr int piece = 0;                                       ///< By type and cell, with no core.
constexpr int top = piece + piece_type_count * cell_count;     ///< By type and cell, with a core.
constexpr int buried = top + piece_type_count * cell_count;    ///< By type and core index.
constexpr int anchor = buried + piece_type_count * core_size;  ///< By slot.
constexpr int reserve = anchor + slot_count;                   ///< By type.
constexpr int layer_turn = reserve + piece_type_count;
constexpr int turn = layer_turn + 2;  ///< By phase: with no core, then with one.
static_assert(turn + 2 * phase_count == eval::cube_rows);
}  // namespace row

/// The network's output layers.
enum class Head { melee, duel, linked, convergence, turning };

Head head_for(const Position& position);

/// Appends all facts but whose turn it is.
void append_inputs(const Position& position, Inputs& inputs);

/// The fact that `side` is to move with this many rounds to go.
Input turn_input(const Mechanisms& mechanisms, Side side, int rounds_left);

/// Appends what a legal action would change in `append_inputs`, short of eliminating a side.
void append_changes(const Position& position, Action action, Inputs& changes);

}  // namespace sixfold::cube
