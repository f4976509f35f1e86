#include "engine-core/cube/geometry.hpp"

#include <array>
#include <utility>

namespace sixfold::cube {

Cell turned(Cell cell, LayerTurn turn) {
  const Point p = point_of(cell);
  std::array coordinates = {p.x, p.y, p.z};
  const int axis = std::to_underlying(turn.axis);
  if (coordinates[axis] != turn.layer) return cell;
  int& first = coordinates[(axis + 1) % 3];
  int& second = coordinates[(axis + 2) % 3];
  for (int i = 0; i < turn.quarters; ++i) second = std::exchange(first, edge - 1 - second);
  return cell_at({coordinates[0], coordinates[1], coordinates[2]});
}

std::string cell_text(Cell cell) {
  const Point p = point_of(cell);
  return {static_cast<char>('a' + p.x), static_cast<char>('1' + p.y), static_cast<char>('1' + p.z)};
}

std::string cell_name(Cell cell) { return cell_text(cell).insert(2, ".L"); }

}  // namespace sixfold::cube
