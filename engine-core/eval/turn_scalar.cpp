#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "engine-core/eval/turn_batch.hpp"

namespace sixfold::eval {
namespace {

/// A cell, or the cell just outside the cube that a facelet looks at.
using Point = std::array<int, 3>;

Point point_of(TurnShape shape, int place) {
  const int n = shape.edge;
  const int last = n - 1;
  const int column = place % n;
  const int row = place / n % n;
  const int sheet = place / (n * n);
  if (shape.kind == TurnShape::Kind::board) return {column, row, sheet};
  switch (sheet) {
    case 0:
      return {column, n, row};
    case 1:
      return {n, last - row, last - column};
    case 2:
      return {column, last - row, n};
    case 3:
      return {column, -1, last - row};
    case 4:
      return {-1, last - row, column};
    default:
      return {last - column, last - row, -1};
  }
}

int place_of(TurnShape shape, Point point) {
  const int n = shape.edge;
  const int last = n - 1;
  const auto [x, y, z] = point;
  const auto at = [n](int sheet, int row, int column) { return (sheet * n + row) * n + column; };
  if (shape.kind == TurnShape::Kind::board) return at(z, y, x);
  if (y == n) return at(0, z, x);
  if (x == n) return at(1, last - y, last - z);
  if (z == n) return at(2, last - y, x);
  if (y < 0) return at(3, last - z, x);
  if (x < 0) return at(4, last - y, z);
  return at(5, last - y, last - x);
}

int layer_of(TurnShape shape, int axis, Point point) {
  return std::clamp(point[axis], 0, shape.edge - 1);
}

Point turned(TurnShape shape, int axis, int quarters, Point point) {
  int& first = point[(axis + 1) % 3];
  int& second = point[(axis + 2) % 3];
  for (int i = 0; i < quarters; ++i) second = std::exchange(first, shape.edge - 1 - second);
  return point;
}

}  // namespace

Destination destination(TurnShape shape, int axis, int place) {
  const Point point = point_of(shape, place);
  return {layer_of(shape, axis, point), place_of(shape, turned(shape, axis, 1, point))};
}

void turn_scalar(const TurnBatch& batch) {
  const TurnShape shape = batch.shape;
  std::vector<std::uint8_t> before;
  for (std::size_t index = 0; index < batch.size(); ++index) {
    const auto state = batch.states.subspan(index * shape.stride(), shape.places());
    for (const Turn turn : batch.turns.subspan(index * batch.length, batch.length)) {
      before.assign(state.begin(), state.end());
      for (int place = 0; place < shape.places(); ++place) {
        const Point point = point_of(shape, place);
        if (layer_of(shape, turn.axis, point) != turn.layer) continue;
        state[place_of(shape, turned(shape, turn.axis, turn.quarters, point))] = before[place];
      }
    }
  }
}

}  // namespace sixfold::eval
