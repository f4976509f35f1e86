#pragma once

#include "gpu/options.hpp"

namespace sixfold::gpu {

struct SeatsBench {
  int seats = 60;
  bool quick = false;
  bool csv = false;
};

/// Has many cube seats think at once, each on a thread, and prints their evaluations a second: when
/// they call the SIMD code directly, through a farm, and through a farm that queues everything.
/// It does the same for threads that ask for evaluations and do no searching in between.
Result<void> bench_seats(const FarmOptions& options, std::optional<Backend> queued_on,
                         const SeatsBench& bench);

}  // namespace sixfold::gpu
