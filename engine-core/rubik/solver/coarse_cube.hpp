#pragma once

#include <vector>

#include "engine-core/rubik/cube.hpp"

namespace sixfold::rubik {

/// A cube with its neighbouring layers joined wherever they look alike. A big cube that has been
/// turned at only a few depths is a small one in disguise, and the small one's solution solves it.
class CoarseCube {
 public:
  /// `cube` is not solved.
  explicit CoarseCube(const Cube& cube);

  /// It may be unsolvable though the whole cube is not, as with a 4x4's parity.
  [[nodiscard]] const Cube& cube() const { return cube_; }

  /// The same turns, of the whole cube.
  [[nodiscard]] Moves widened(Moves moves) const;

 private:
  std::vector<int> starts_;  ///< The first layer of each block, and then the whole cube's size.
  Cube cube_;
};

}  // namespace sixfold::rubik
