#pragma once

#include <string>

#include "engine-core/cube/side.hpp"

namespace sixfold::cube {

/// One of the 512 cells: `x + 8y + 64z`.
using Cell = int;

constexpr int edge = 8;
constexpr int level_size = edge * edge;
constexpr int cell_count = edge * level_size;
constexpr Cell no_cell = -1;

/// A cell's coordinates, in the board's frame or as (u, v, w) in a side's; or a step between cells.
struct Point {
  int x = 0;
  int y = 0;
  int z = 0;

  constexpr Point operator+(Point other) const { return {x + other.x, y + other.y, z + other.z}; }
  constexpr Point operator-(Point other) const { return {x - other.x, y - other.y, z - other.z}; }
  constexpr Point operator*(int factor) const { return {x * factor, y * factor, z * factor}; }
  bool operator==(const Point&) const = default;
};

constexpr bool on_board(Point p) { return ((p.x | p.y | p.z) & ~(edge - 1)) == 0; }

/// Of a step, this is what the step adds to a cell.
constexpr Cell cell_at(Point p) { return p.x + edge * p.y + level_size * p.z; }

constexpr int level_of(Cell cell) { return cell >> 6; }
/// The cell's place within its level: `x + 8y`.
constexpr int square_of(Cell cell) { return cell & 63; }
constexpr Point point_of(Cell cell) { return {cell & 7, (cell >> 3) & 7, level_of(cell)}; }

/// The map g of the laws, applied `steps` times. It carries each side's frame to the next side's.
constexpr Cell carried(Cell cell, int steps = 1) {
  for (; steps > 0; --steps) cell = (cell_count - 1) & ~((cell << 3) | level_of(cell));
  return cell;
}

/// The cell that `side` sees at (u, v, w).
constexpr Cell cell_in_frame(Side side, Point uvw) { return carried(cell_at(uvw), side - 1); }

/// The (u, v, w) at which `side` sees the cell.
constexpr Point frame_point(Side side, Cell cell) {
  return point_of(carried(cell, (side_count + 1 - side) % side_count));
}

/// An army's 16 slots, in slot order, make a patch in the middle of a layer.
constexpr int patch_edge = 4;
constexpr int slot_count = patch_edge * patch_edge;
constexpr int core_margin = (edge - patch_edge) / 2;

constexpr Cell patch_cell(Side side, int slot, int w) {
  return cell_in_frame(side, {core_margin + slot % patch_edge, core_margin + slot / patch_edge, w});
}
constexpr Cell home_cell(Side side, int slot) { return patch_cell(side, slot, 0); }
constexpr Cell target_cell(Side side, int slot) { return patch_cell(side, slot, core_margin); }

constexpr int core_size = patch_edge * slot_count;

constexpr bool in_core(Cell cell) {
  // A coordinate is in 2..5 when its two high bits differ.
  constexpr int middle_bits = 0b010'010'010;
  return ((cell ^ (cell >> 1)) & middle_bits) == middle_bits;
}

/// Numbers the core's cells from 0.
constexpr int core_index(Cell cell) {
  const Point p = point_of(cell) - Point{1, 1, 1} * core_margin;
  return p.x + patch_edge * p.y + slot_count * p.z;
}

enum class Axis { x, y, z };

struct LayerTurn {
  Axis axis = Axis::x;
  int layer = 0;     ///< 0 to 7.
  int quarters = 1;  ///< By the right-hand rule: 1 is `+`, 2 is `h` and 3 is `-`.
};

/// Where the turn takes a cell. One outside the layer stays.
Cell turned(Cell cell, LayerTurn turn);

/// As machines write it: "d41".
std::string cell_text(Cell cell);

/// As people read it: "d4.L1".
std::string cell_name(Cell cell);

}  // namespace sixfold::cube
