#pragma once

#include <functional>
#include <vector>

#include "engine-core/rubik/five/partial.hpp"

namespace sixfold::rubik::five {

struct SearchLimits {
  int width;   ///< The sequences of each length that the search goes on from.
  int levels;  ///< It gives up after this many lengths, which are fewer than 255.
};

/// A beam search that takes partial solutions, sorted by length, through a phase. Each joins the
/// beam at its own length, so they compete by their totals. Gives the shortest first, and none if
/// it gives up or if `go_on`, which hears how many levels are done, returns false.
std::vector<Partial> search_phase(const Phase& phase, const std::vector<Partial>& partials,
                                  SearchLimits limits, const std::function<bool(double)>& go_on);

}  // namespace sixfold::rubik::five
