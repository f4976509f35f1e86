#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "engine-core/cube/geometry.hpp"
#include "engine-core/cube/piece.hpp"

namespace sixfold::cube {

/// Thirteen straight lines pass through a cell: the rook's three headings, then the bishop's ten.
/// The first coordinate that a heading changes, it raises.
constexpr int heading_count = 13;
constexpr int rook_heading_count = 3;
// clang-format off
constexpr std::array<Point, heading_count> headings = {{
    {1, 0, 0}, {0, 1, 0},  {0, 0, 1},
    {1, 1, 0}, {1, -1, 0}, {1, 0, 1},  {1, 0, -1}, {0, 1, 1}, {0, 1, -1},
    {1, 1, 1}, {1, 1, -1}, {1, -1, 1}, {1, -1, -1}}};
// clang-format on

/// 64 lines for each heading along an axis, 120 for each face diagonal, 169 for each of the rest.
constexpr int line_count = 3 * 64 + 6 * 120 + 4 * 169;

/// Some cells of one line. A cell's bit is its `place_on` that line.
using LineBits = unsigned;

/// The coordinate that rises along the heading.
constexpr int place_on(int heading, Cell cell) {
  constexpr auto shifts = [] {
    std::array<std::uint8_t, heading_count> all{};
    for (int i = 0; i < heading_count; ++i) {
      all[i] = headings[i].x != 0 ? 0 : (headings[i].y != 0 ? 3 : 6);
    }
    return all;
  }();
  return (cell >> shifts[heading]) & (edge - 1);
}

/// Some of the 3x3x3 cells around a centre: bit `(dx + 1) + 3(dy + 1) + 9(dz + 1)`.
using Vicinity = std::uint32_t;
constexpr int vicinity_size = 27;
constexpr int centre_index = vicinity_size / 2;
constexpr Vicinity vicinity_centre = 1U << centre_index;

constexpr Point vicinity_step(int index) {
  return {index % 3 - 1, index / 3 % 3 - 1, index / 9 - 1};
}

/// What each bit of a vicinity adds to its centre.
constexpr auto vicinity_offsets = [] {
  std::array<int, vicinity_size> offsets{};
  for (int i = 0; i < vicinity_size; ++i) offsets[i] = cell_at(vicinity_step(i));
  return offsets;
}();

/// What a step along each heading adds to a cell.
constexpr auto heading_steps = [] {
  std::array<int, heading_count> steps{};
  for (int i = 0; i < heading_count; ++i) steps[i] = cell_at(headings[i]);
  return steps;
}();

/// What a pawn's step adds to its cell.
constexpr auto pawn_steps = [] {
  PerSide<int> steps;
  for (const Side side : all_sides) {
    steps[side] = cell_in_frame(side, {0, 0, 1}) - cell_in_frame(side, {0, 0, 0});
  }
  return steps;
}();

/// Look-up tables of the board's geometry. They are computed at first use, in well under a
/// millisecond, so that they add nothing to the size of the WebAssembly module.
class Tables {
 public:
  /// A leap changes the level by at most this much.
  static constexpr int leap_height = 2;
  /// The squares that a piece leaps to, on the levels from two below it to two above.
  using Leaps = std::array<std::uint64_t, 2 * leap_height + 1>;

  static const Tables& get();

  [[nodiscard]] int line(Cell cell, int heading) const { return lines_[cell][heading]; }

  /// The places of each line that lie off the board.
  [[nodiscard]] LineBits walls(int line) const { return walls_[line]; }

  /// Where a slider at `place` gets to, up to and with the first occupied place each way.
  [[nodiscard]] LineBits slide(int place, LineBits occupied) const {
    return slides_[place][occupied];
  }

  /// The places strictly between two cells of a line.
  [[nodiscard]] LineBits between(Cell from, Cell to, int heading) const {
    return between_[places_[from][heading]][places_[to][heading]];
  }

  /// The heading of the line through two cells, which must share one.
  [[nodiscard]] int heading(Cell from, Cell to) const { return headings_[offset(from, to)]; }

  /// The index in a vicinity of the first step from one cell towards another.
  [[nodiscard]] int towards(Cell from, Cell to) const { return towards_[offset(from, to)]; }
  /// What that step adds to a cell.
  [[nodiscard]] int step_towards(Cell from, Cell to) const {
    return vicinity_offsets[towards(from, to)];
  }

  /// What a piece on `from` attacks around `centre`, on an empty board without edges.
  [[nodiscard]] Vicinity reach(Piece piece, Cell from, Cell centre) const {
    return reach_[gaits_[piece.code()]][offset(centre, from)];
  }

  /// The leaps of a knight or king, or the captures of a pawn.
  [[nodiscard]] const Leaps& leaps(Piece piece, Cell from) const {
    return leaps_[gaits_[piece.code()]][square_of(from)];
  }

  /// The squares of a level that are at most `radius` (up to 3) from the cell in both x and y.
  [[nodiscard]] std::uint64_t near(Cell cell, int radius) const {
    return near_[radius][square_of(cell)];
  }

  /// The cell's w in the side's frame.
  [[nodiscard]] int advance(Side side, Cell cell) const { return advances_[side][cell]; }

  [[nodiscard]] Cell target(Side side, int slot) const { return targets_[side][slot]; }

 private:
  /// Ways to attack: one for each side's pawn and each of the other types.
  static constexpr int gait_count = side_count + piece_type_count - 1;
  /// Two cells differ by -7 to 7 along each axis.
  static constexpr int span = 2 * edge - 1;
  static constexpr int offset_count = span * span * span;

  static constexpr int spread(Point p) { return p.x + span * (p.y + span * p.z); }
  static constexpr int offset(Point step) { return spread(step) + offset_count / 2; }
  [[nodiscard]] std::size_t offset(Cell from, Cell to) const {
    return std::size_t{offset_count / 2} - spreads_[from] + spreads_[to];
  }

  Tables();
  void number_lines();
  void fill_slides();
  void fill_directions();
  void fill_near();
  void add_attack(Piece piece, Point step);

  std::array<std::array<std::uint16_t, 16>, cell_count> lines_{};
  std::array<std::array<std::uint8_t, 16>, cell_count> places_{};
  std::array<std::uint8_t, line_count> walls_{};
  std::array<std::array<std::uint8_t, 256>, edge> slides_{};
  std::array<std::array<std::uint8_t, edge>, edge> between_{};
  std::array<std::uint16_t, cell_count> spreads_{};
  std::array<std::uint8_t, offset_count> headings_{};
  std::array<std::uint8_t, offset_count> towards_{};
  std::array<std::uint8_t, Piece::code_count> gaits_{};
  std::array<std::array<Vicinity, offset_count>, gait_count> reach_{};
  std::array<std::array<Leaps, level_size>, gait_count> leaps_{};
  std::array<std::array<std::uint64_t, level_size>, 4> near_{};
  PerSide<std::array<std::uint8_t, cell_count>> advances_;
  PerSide<std::array<std::int16_t, slot_count>> targets_;
};

}  // namespace sixfold::cube
