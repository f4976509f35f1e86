#pragma once

#include "engine-core/rubik/five/phase.hpp"

namespace sixfold::rubik::five {

/// The start of a solution, and the cube that it leaves, held as the next phase wants it.
struct Partial {
  Cube cube;
  Moves moves;                  ///< Of the cube as it was given.
  Scheme faces = scheme_of(0);  ///< Which face of that each face of `cube` is.

  void play(Turn turn) {
    const auto [face, quarters, outer, inner] = turn;
    cube.apply(face_move(size, face, quarters, outer, inner));
    moves.push_back(face_move(size, faces[std::to_underlying(face)], quarters, outer, inner));
  }

  /// Held a quarter turn further round, with the colours renamed to match.
  [[nodiscard]] Partial rotated(Axis axis) const {
    Partial result = *this;
    Scheme colours{};
    for (int face = 0; face < 6; ++face) {
      const int to = std::to_underlying(turned(static_cast<Face>(face), axis));
      colours[to] = static_cast<Face>(face);
      result.faces[to] = faces[face];
    }
    result.cube.apply(block_move(axis, 0, size - 1, 1));
    result.cube = recoloured(result.cube, colours);
    return result;
  }
};

}  // namespace sixfold::rubik::five
