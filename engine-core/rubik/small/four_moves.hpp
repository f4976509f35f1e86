#pragma once

#include <cstdint>
#include <vector>

#include "engine-core/rubik/small/cubies.hpp"

// A 4x4's pieces, and the moves of each phase of its reduction to a 3x3.
namespace sixfold::rubik::small {

/// In the slots of `Layout`. Centres of one colour are alike, so only `centres[slot] / 4` matters.
struct FourState {
  Orbit centres = in_order;
  Orbit wings = in_order;
  Orbit corners = in_order;
};

inline FourState then(const FourState& first, const FourState& second) {
  return {then(first.centres, second.centres), then(first.wings, second.wings),
          then(first.corners, second.corners)};
}

FourState four_state(const Cube& cube);
FourState four_state(Move move);

/// Each phase keeps to moves that spare the work of those before it.
enum class Phase {
  first,   ///< Every face, slice and outer block.
  second,  ///< The inner layers of x and y turn by halves only.
  third,   ///< So do all four layers of z.
  last,    ///< Faces only.
};

/// A phase's moves, and the orders in which they are worth trying. Moves about one axis commute, so
/// of the runs of them that have one effect, up to a rotation of the cube, just one is allowed.
struct PhaseMoves {
  /// What may come after a sequence. Number 0 is for the empty one.
  struct Successors {
    std::uint64_t allowed = 0;        ///< A bit for each move.
    std::vector<std::uint8_t> after;  ///< The set that each move leads to.
  };

  explicit PhaseMoves(Phase phase);

  Moves moves;
  std::vector<FourState> effects;
  std::vector<Successors> successor_sets;
  /// A bit for each move that the next phase lacks. Only these are worth ending on.
  std::uint64_t endings = 0;
};

}  // namespace sixfold::rubik::small
