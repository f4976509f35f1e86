#include "gpu/self_test.hpp"

#include <algorithm>
#include <future>
#include <thread>
#include <utility>

#include "engine-core/base/try.hpp"
#include "gpu/abandon.hpp"
#include "gpu/packing.hpp"
#include "gpu/workload.hpp"

namespace sixfold::gpu {
namespace {

using Clock = std::chrono::steady_clock;
using eval::TurnShape;

constexpr std::size_t smallest_batch = 16;
constexpr int timings = 3;

/// No size fills whole warps or blocks, and the turns use both sizes of kernel.
std::vector<Workload> self_test_sample(std::uint64_t seed) {
  return {Workload::random_chess(257, seed), Workload::random_cube(2049, seed),
          Workload::random_turns(TurnShape::board(), 65, 3, seed),
          Workload::random_turns(TurnShape::rubik(3), 33, 5, seed),
          Workload::random_turns(TurnShape::rubik(TurnShape::most_rubik), 5, 9, seed)};
}

Workload timing_sample(Job job, std::size_t size) {
  if (job == Job::chess) return Workload::random_chess(size, size);
  if (job == Job::cube) return Workload::random_cube(size, size);
  return Workload::random_turns(TurnShape::board(), size, 1, size);
}

bool fits(std::span<const Work> parts) {
  std::size_t bytes = 0;
  for (const Work& part : parts) bytes += packed_bytes(part);
  return bytes <= Device::buffer_bytes;
}

DeviceResult<bool> device_wins(Device& device, const Networks& networks,
                               std::span<const Work> parts) {
  auto on_device = Clock::duration::max();
  auto on_cpu = Clock::duration::max();
  for (int i = 0; i < timings; ++i) {
    const auto start = Clock::now();
    TRY(device.evaluate(0, parts));
    const auto middle = Clock::now();
    for (const Work& part : parts) run_on_cpu(networks, Backend::simd, part);
    on_device = std::min(on_device, middle - start);
    on_cpu = std::min(on_cpu, Clock::now() - middle);
  }
  return on_device < on_cpu;
}

DeviceResult<VerifiedDevice> run_self_test(const SixfoldDeviceApi& api, const Networks& networks,
                                           std::size_t max_batch) {
  TRY_ASSIGN(const auto device, Device::open(api, networks));
  TRY(verify(*device, networks));
  TRY_ASSIGN(const auto crossovers, measure_crossovers(*device, networks, max_batch));
  return VerifiedDevice{device, crossovers};
}

}  // namespace

DeviceResult<void> verify(Device& device, const Networks& networks) {
  for (std::size_t lane = 0; lane < Device::lanes; ++lane) {
    for (Workload& tried : self_test_sample(lane)) {
      Workload reference = tried;
      for (const Work& part : reference.work()) run_on_cpu(networks, Backend::scalar, part);
      const std::vector<Work> parts = tried.work();
      TRY(device.evaluate(lane, parts));
      if (tried.same_results(reference)) continue;
      return std::unexpected(device.name() + " differs from the scalar reference in the " +
                             std::string(name(job_of(parts.front()))) + " job");
    }
  }
  return {};
}

DeviceResult<Crossovers> measure_crossovers(Device& device, const Networks& networks,
                                            std::size_t max_batch) {
  Crossovers crossovers;
  for (const Job job : all_jobs) {
    auto& crossover = crossovers[std::to_underlying(job)];
    for (std::size_t size = smallest_batch; size <= max_batch && !crossover; size *= 4) {
      Workload sample = timing_sample(job, size);
      const std::vector<Work> parts = sample.work();
      if (!fits(parts)) break;
      TRY_ASSIGN(const auto wins, device_wins(device, networks, parts));
      if (wins) crossover = size;
    }
  }
  return crossovers;
}

DeviceResult<VerifiedDevice> self_test(const SixfoldDeviceApi& api, const Networks& networks,
                                       std::size_t max_batch, std::chrono::milliseconds timeout) {
  std::packaged_task task(
      [&api, networks, max_batch] { return run_self_test(api, networks, max_batch); });
  auto result = task.get_future();
  std::thread thread(std::move(task));
  if (result.wait_for(timeout) == std::future_status::timeout) {
    abandon(thread);
    return std::unexpected("the device did not finish its self-test in " +
                           std::to_string(timeout.count()) + " ms");
  }
  thread.join();
  return result.get();
}

}  // namespace sixfold::gpu
