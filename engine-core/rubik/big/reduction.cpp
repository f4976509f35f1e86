#include "engine-core/rubik/big/reduction.hpp"

#include "engine-core/rubik/big/centres.hpp"
#include "engine-core/rubik/big/edges.hpp"
#include "engine-core/rubik/big/parity.hpp"
#include "engine-core/rubik/simplify.hpp"

namespace sixfold::rubik::big {

std::optional<std::vector<Stage>> reduce(const Cube& cube, const Plan& plan,
                                         const Watcher& watcher) {
  const int size = cube.size();
  Cube state = recoloured(cube, scheme_for(cube));
  std::vector<Stage> stages;
  const auto play = [&](const char* name, const Moves& moves) {
    state.apply(moves);
    if (Moves kept = simplified(size, moves); !kept.empty())
      stages.push_back({name, std::move(kept)});
  };
  ProgressMeter meter(watcher);
  // The centres grow with the square of the size, and the edges only in step with it.
  meter.begin("centres", reduction_share * size / (size + 5));
  play("centres", solve_centres(state, plan.centres, meter));
  if (meter.cancelled()) return std::nullopt;
  play("parity", parity_moves(size, odd_depths(state)));
  meter.begin("edges", reduction_share);
  play("edges", solve_edges(state, plan.edges, meter));
  if (meter.cancelled()) return std::nullopt;
  return stages;
}

}  // namespace sixfold::rubik::big
