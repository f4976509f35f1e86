#include "engine-core/rubik/replay.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace sixfold::rubik {
namespace {

/// Six grids that are turned as on paper: by moving rows and columns from face to face.
class Net {
 public:
  explicit Net(const Cube& cube)
      : size_(cube.size()), cells_(cube.stickers().begin(), cube.stickers().end()) {}

  [[nodiscard]] const std::vector<Face>& cells() const { return cells_; }

  void play(std::span<const Move> moves) {
    for (const Move move : moves) {
      for (int layer = move.first; layer <= move.last; ++layer) {
        for (int done = 0; done < move.quarters; ++done) quarter_turn(move.axis, layer);
      }
    }
  }

 private:
  using enum Face;

  Face& at(Face face, int row, int column) {
    return cells_[(static_cast<int>(face) * size_ + row) * size_ + column];
  }

  /// Each colour goes to the next cell.
  static void pass_on(Face& first, Face& second, Face& third, Face& fourth) {
    first = std::exchange(fourth, std::exchange(third, std::exchange(second, first)));
  }

  void spin(Face face, bool clockwise) {
    const int m = size_ - 1;
    for (int ring = 0; ring < size_ / 2; ++ring) {
      for (int i = ring; i < m - ring; ++i) {
        Face& right = at(face, i, m - ring);
        Face& left = at(face, m - i, ring);
        pass_on(at(face, ring, i), clockwise ? right : left, at(face, m - ring, m - i),
                clockwise ? left : right);
      }
    }
  }

  void quarter_turn(Axis axis, int k) {
    const int m = size_ - 1;
    for (int i = 0; i <= m; ++i) {
      if (axis == Axis::x) {
        pass_on(at(u, i, k), at(f, i, k), at(d, i, k), at(b, m - i, m - k));
      } else if (axis == Axis::y) {
        pass_on(at(f, m - k, i), at(l, m - k, i), at(b, m - k, i), at(r, m - k, i));
      } else {
        pass_on(at(u, k, i), at(l, m - i, k), at(d, m - k, m - i), at(r, i, m - k));
      }
    }
    if (k == 0) spin(axis == Axis::x ? l : axis == Axis::y ? d : b, axis != Axis::y);
    if (k == m) spin(axis == Axis::x ? r : axis == Axis::y ? u : f, axis == Axis::y);
  }

  int size_;
  std::vector<Face> cells_;
};

}  // namespace

Cube replayed(const Cube& start, std::span<const Move> moves) {
  Net net(start);
  net.play(moves);
  Cube end = start;
  for (int cell = 0; cell < std::ssize(net.cells()); ++cell) end.paint(cell, net.cells()[cell]);
  return end;
}

bool solves(const Cube& start, std::span<const Move> moves) {
  const auto on_cube = [&start](Move move) {
    return move.first <= move.last && move.last < start.size();
  };
  if (!std::ranges::all_of(moves, on_cube)) return false;
  Net net(start);
  net.play(moves);
  const int area = start.size() * start.size();
  for (auto face = net.cells().begin(); face != net.cells().end(); face += area) {
    if (std::count(face, face + area, *face) != area) return false;
  }
  return true;
}

}  // namespace sixfold::rubik
