#include "engine-core/cube/problems.hpp"

#include <algorithm>

namespace sixfold::cube {

std::string summary(const Problems& problems) {
  constexpr std::size_t most_named = 20;
  std::string text;
  for (std::size_t i = 0; i < std::min(problems.size(), most_named); ++i) {
    text += (i == 0 ? "" : "; ") + problems[i];
  }
  if (problems.size() > most_named) {
    text += "; and " + std::to_string(problems.size() - most_named) + " more";
  }
  return text;
}

}  // namespace sixfold::cube
