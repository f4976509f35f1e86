#include "engine-core/chess/engine/footprint.hpp"

#include <algorithm>
#include <fstream>
#include <future>
#include <limits>
#include <optional>
#include <string>
#include <system_error>
#include <thread>
#include <vector>

#include <sys/resource.h>

#include "engine-core/chess/engine/worker.hpp"

namespace sixfold::chess {
namespace {

constexpr int megabyte_bits = 20;
constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();

/// A search thread's tables, and its accumulators, which are not part of the `Worker` itself.
constexpr std::int64_t thread_megabytes = (sizeof(Worker) >> megabyte_bits) + 2;

/// The number after `key` in a file of /proc, which counts in kB.
std::optional<std::int64_t> proc_megabytes(const char* path, std::string_view key) {
  std::ifstream file(path);
  std::int64_t kilobytes = 0;
  for (std::string word; file >> word;) {
    if (word == key && file >> kilobytes) return kilobytes >> 10;
  }
  return std::nullopt;
}

/// The least that is left of the machine's memory, a container's and `ulimit -v`.
std::int64_t free_megabytes() {
  std::int64_t room = proc_megabytes("/proc/meminfo", "MemAvailable:").value_or(unlimited);
  const auto keep_within = [&room](std::uint64_t bytes, std::string_view used) {
    const auto limit = static_cast<std::int64_t>(bytes >> megabyte_bits);
    room = std::min(room, limit - proc_megabytes("/proc/self/status", used).value_or(0));
  };
  for (const char* path :
       {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
    if (std::uint64_t bytes = 0; std::ifstream(path) >> bytes) keep_within(bytes, "VmRSS:");
  }
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0) keep_within(limit.rlim_cur, "VmSize:");
  return std::max<std::int64_t>(room, 0);
}

Result<void> check_memory(std::int64_t megabytes) {
  const std::int64_t room = free_megabytes();
  if (megabytes <= room) return {};
  return refuse(ErrorCode::too_large, "that needs " + std::to_string(megabytes) +
                                          " MB of memory, and only " + std::to_string(room) +
                                          " MB are free");
}

}  // namespace

Footprint footprint(const EngineOptions& options, int engines) {
  return {engines * (options.hash_mb + options.threads * thread_megabytes),
          engines * options.threads};
}

Result<void> check_room(Footprint needed) {
  if (auto fits = check_memory(needed.megabytes); !fits) return fits;

  // Too many things limit threads to reckon with, so they are tried. They end with `release`.
  std::vector<std::jthread> helpers;
  std::promise<void> release;
  const std::shared_future<void> released = release.get_future();
  try {
    while (std::ssize(helpers) < needed.threads)
      helpers.emplace_back([released] { released.wait(); });
  } catch (const std::system_error&) {
    return refuse(ErrorCode::too_large, "that needs " + std::to_string(needed.threads) +
                                            " threads, and only " + std::to_string(helpers.size()) +
                                            " can be started");
  }
  // Their stacks count against `ulimit -v`.
  return check_memory(needed.megabytes);
}

}  // namespace sixfold::chess
