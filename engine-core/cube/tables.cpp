#include "engine-core/cube/tables.hpp"

#include <algorithm>
#include <cstdlib>
#include <vector>

namespace sixfold::cube {
namespace {

int distance(Point step) {
  return std::max({std::abs(step.x), std::abs(step.y), std::abs(step.z)});
}
int dot(Point a, Point b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

/// Every step with no coordinate beyond `radius`.
std::vector<Point> steps_within(int radius) {
  std::vector<Point> steps;
  for (int z = -radius; z <= radius; ++z) {
    for (int y = -radius; y <= radius; ++y) {
      for (int x = -radius; x <= radius; ++x) steps.push_back({x, y, z});
    }
  }
  return steps;
}

/// Whether a piece attacks by this step; a slider may repeat it.
bool attacks_by(Piece piece, Point step) {
  const int squared = dot(step, step);
  const bool diagonal = squared == 2 || squared == 3;
  switch (piece.type()) {
    case pawn: {
      const Point home = point_of(cell_in_frame(piece.side(), {0, 0, 0}));
      const Point ahead = point_of(cell_in_frame(piece.side(), {0, 0, 1}));
      return diagonal && dot(step, ahead - home) == 1;
    }
    case knight:
      return squared == 2 * 2 + 1;
    case bishop:
      return diagonal;
    case rook:
      return squared == 1;
    default:
      return squared == 1 || diagonal;
  }
}

}  // namespace

const Tables& Tables::get() {
  static const Tables tables;
  return tables;
}

Tables::Tables() {
  for (Cell cell = 0; cell < cell_count; ++cell) {
    spreads_[cell] = spread(point_of(cell));
    for (const Side side : all_sides) advances_[side][cell] = frame_point(side, cell).z;
  }
  number_lines();
  fill_slides();
  fill_directions();
  fill_near();

  const auto steps = steps_within(leap_height);
  for (const Side side : all_sides) {
    for (int slot = 0; slot < slot_count; ++slot) {
      targets_[side][slot] = static_cast<std::int16_t>(target_cell(side, slot));
    }
    for (const PieceType type : all_piece_types) {
      const Piece piece(side, type);
      gaits_[piece.code()] = type == pawn ? side - 1 : side_count + type - 1;
      if (type != pawn && side != 1) continue;
      for (const Point step : steps) {
        if (attacks_by(piece, step)) add_attack(piece, step);
      }
    }
  }
}

void Tables::number_lines() {
  int line = 0;
  for (int heading = 0; heading < heading_count; ++heading) {
    const Point step = headings[heading];
    for (Cell first = 0; first < cell_count; ++first) {
      if (on_board(point_of(first) - step)) continue;
      LineBits places = 0;
      for (Point p = point_of(first); on_board(p); p = p + step) {
        lines_[cell_at(p)][heading] = line;
        places_[cell_at(p)][heading] = place_on(heading, cell_at(p));
        places |= 1U << place_on(heading, cell_at(p));
      }
      walls_[line++] = ~places;
    }
  }
}

void Tables::fill_slides() {
  for (int place = 0; place < edge; ++place) {
    for (int other = 0; other < edge; ++other) {
      if (other == place) continue;
      const auto [low, high] = std::minmax(place, other);
      const LineBits inner = (1U << high) - (2U << low);
      between_[place][other] = inner;
      for (LineBits occupied = 0; occupied < slides_[place].size(); ++occupied) {
        if ((occupied & inner) == 0) slides_[place][occupied] |= 1U << other;
      }
    }
  }
}

void Tables::fill_directions() {
  for (int index = 0; index < vicinity_size; ++index) {
    const Point step = vicinity_step(index);
    for (int heading = 0; heading < heading_count; ++heading) {
      if (headings[heading] != step && headings[heading] * -1 != step) continue;
      for (int length = 1; length < edge; ++length) {
        headings_[offset(step * length)] = heading;
        towards_[offset(step * length)] = index;
      }
    }
  }
}

void Tables::fill_near() {
  for (int square = 0; square < level_size; ++square) {
    for (int other = 0; other < level_size; ++other) {
      const int apart = distance(point_of(other) - point_of(square));
      for (auto radius = static_cast<std::size_t>(apart); radius < near_.size(); ++radius) {
        near_[radius][square] |= std::uint64_t{1} << other;
      }
    }
  }
}

void Tables::add_attack(Piece piece, Point step) {
  const int gait = gaits_[piece.code()];
  const int longest = slides(piece.type()) ? edge - 1 : 1;
  for (int index = 0; index < vicinity_size; ++index) {
    for (int length = 1; length <= longest; ++length) {
      const Point from = vicinity_step(index) - step * length;
      if (distance(from) < edge) reach_[gait][offset(from)] |= 1U << index;
    }
  }
  for (int square = 0; square < level_size; ++square) {
    const Point to = point_of(square) + Point{step.x, step.y, 0};
    if (on_board(to)) leaps_[gait][square][leap_height + step.z] |= std::uint64_t{1} << cell_at(to);
  }
}

}  // namespace sixfold::cube
