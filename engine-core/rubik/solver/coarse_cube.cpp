#include "engine-core/rubik/solver/coarse_cube.hpp"

#include "engine-core/rubik/geometry.hpp"

namespace sixfold::rubik {
namespace {

/// Whether two colours meet across the line before this row or column, on any face.
bool shows_cut(const Cube& cube, int line) {
  const int size = cube.size();
  for (int number = 0; number < 6; ++number) {
    const auto face = static_cast<Face>(number);
    const auto at = [&](int row, int column) { return cube[sticker_at(size, face, row, column)]; };
    for (int along = 0; along < size; ++along) {
      if (at(line - 1, along) != at(line, along) || at(along, line - 1) != at(along, line)) {
        return true;
      }
    }
  }
  return false;
}

/// A turn carries a cut to its mirror image, so both are kept.
std::vector<int> block_starts(const Cube& cube) {
  std::vector<int> starts{0};
  for (int line = 1; line < cube.size(); ++line) {
    if (shows_cut(cube, line) || shows_cut(cube, cube.size() - line)) starts.push_back(line);
  }
  starts.push_back(cube.size());
  return starts;
}

}  // namespace

CoarseCube::CoarseCube(const Cube& cube)
    : starts_(block_starts(cube)), cube_(static_cast<int>(starts_.size()) - 1) {
  const int size = cube_.size();
  for (int number = 0; number < 6; ++number) {
    const auto face = static_cast<Face>(number);
    for (int row = 0; row < size; ++row) {
      for (int column = 0; column < size; ++column) {
        cube_.paint(sticker_at(size, face, row, column),
                    cube[sticker_at(cube.size(), face, starts_[row], starts_[column])]);
      }
    }
  }
}

Moves CoarseCube::widened(Moves moves) const {
  for (Move& move : moves) {
    move = block_move(move.axis, starts_[move.first], starts_[move.last + 1] - 1, move.quarters);
  }
  return moves;
}

}  // namespace sixfold::rubik
