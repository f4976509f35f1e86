#pragma once

#include <string>
#include <string_view>

namespace sixfold::rubik {

/// What a solver is doing at a `Progress::step`, in words for the person who waits.
inline std::string step_title(std::string_view step) {
  if (step == "tables") return "preparing the solver";
  if (step == "short") return "looking for a short solution";
  if (step == "shorter") return "looking for a shorter solution";
  if (step == "parity") return "fixing parity";
  if (step == "edges") return "pairing the edges";
  return "solving the " + std::string(step);
}

}  // namespace sixfold::rubik
