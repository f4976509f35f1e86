#pragma once

#include <span>

#include "engine-core/rubik/cube.hpp"

// The check on solutions. It shares no code with `Cube::apply`, geometry.hpp or any solver, so that
// a fault in those cannot vouch for itself.
namespace sixfold::rubik {

/// The cube after the moves, whose layers must be on it.
Cube replayed(const Cube& start, std::span<const Move> moves);

/// True if the cube has every move's layers, and each face is of one colour after them.
bool solves(const Cube& start, std::span<const Move> moves);

}  // namespace sixfold::rubik
