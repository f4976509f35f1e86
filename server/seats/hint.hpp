#pragma once

#include <string>

#include "engine-core/table/event.hpp"

namespace sixfold::server {

struct HintRequest {
  static constexpr int max_lines = 5;

  Seq seq = 0;         ///< The last event that the asker has seen.
  std::string engine;  ///< Empty for the built-in one.
  int lines = 1;
};

struct Hint {
  std::string engine;    ///< The outside one that gave it. Empty for the built-in one.
  std::string analysis;  ///< As JSON.
};

}  // namespace sixfold::server
