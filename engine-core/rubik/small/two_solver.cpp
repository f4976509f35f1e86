#include "engine-core/rubik/small/two_solver.hpp"

namespace sixfold::rubik::small {
namespace {

constexpr int longest_2x2_solution = 11;
constexpr int still_corner = 6;  ///< DBL, which U, R and F leave alone.

/// In the colours that make the still corner solved.
Cube anchored(const Cube& cube) {
  Scheme scheme{};
  const auto stickers = corner_stickers(2, still_corner);
  for (int side = 0; side < 3; ++side) {
    const Face face = corner_faces[still_corner][side];
    scheme[std::to_underlying(face)] = cube[stickers[side]];
    scheme[std::to_underlying(opposite(face))] = opposite(cube[stickers[side]]);
  }
  return recoloured(cube, scheme);
}

}  // namespace

bool TwoSolver::prepare(TableSource& source) {
  return depths_.prepare(source, {"2x2", orders_.size() * twists_.size(), longest_2x2_solution},
                         neighbours_in(orders_, twists_));
}

Moves TwoSolver::solve(const Cube& cube) const {
  using State = std::pair<int, int>;
  const Orbit corners = corners_of(anchored(cube));
  Moves solution;
  depths_.descend(
      State{orders_.of(corners), twists_.of(corners)}, orders_.move_count(),
      [&](State state) { return state.first * twists_.size() + state.second; },
      [&](State state, int move) {
        return State{orders_.moved(state.first)[move], twists_.moved(state.second)[move]};
      },
      [&](int move) { solution.push_back(moves_[move]); });
  return solution;
}

}  // namespace sixfold::rubik::small
