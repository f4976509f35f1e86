#pragma once

#include <span>

namespace sixfold::load {

/// What some processes have used, as Linux's /proc tells it.
struct Usage {
  double cpu_seconds = 0;
  double resident_bytes = 0;
};

/// Throws std::runtime_error if one of them is not running.
Usage usage_of(std::span<const int> pids);

/// In a server, that is the loop: the one thread that cannot be multiplied.
double cpu_seconds_of_main_thread(int pid);

/// The CPU time of a process's children, those that have ended included.
double cpu_seconds_of_children(int pid);

}  // namespace sixfold::load
