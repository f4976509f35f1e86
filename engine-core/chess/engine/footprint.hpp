#pragma once

#include <cstdint>

#include "engine-core/base/error.hpp"
#include "engine-core/chess/engine/options.hpp"

namespace sixfold::chess {

/// What some engines take from the machine.
struct Footprint {
  std::int64_t megabytes = 0;
  int threads = 0;

  bool operator==(const Footprint&) const = default;
};

Footprint footprint(const EngineOptions& options, int engines = 1);

/// Refuses what this process could not have now. Waiting for an allocation to fail is not enough:
/// Linux grants more memory than it has, and kills the process that uses it.
Result<void> check_room(Footprint needed);

}  // namespace sixfold::chess
