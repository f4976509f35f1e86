#pragma once

#include <boost/json/value.hpp>

#include "engine-core/game/analysis/chances.hpp"

namespace sixfold::analysis {

inline boost::json::array sides_json(const Chances& chances) {
  boost::json::array sides;
  for (const float chance : chances.sides) sides.emplace_back(rounded(chance));
  return sides;
}

}  // namespace sixfold::analysis
