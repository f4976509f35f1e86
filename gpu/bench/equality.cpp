#include "gpu/bench/equality.hpp"

#include <future>

#include "gpu/device.hpp"
#include "gpu/workload.hpp"

namespace sixfold::gpu {
namespace {

using eval::TurnShape;

/// Past this many states, large cubes would take hundreds of megabytes.
constexpr std::size_t most_large_states = 1000;

std::vector<Workload> noise(Job job, std::size_t size) {
  if (job == Job::chess) return {Workload::random_chess(size, size)};
  if (job == Job::cube) return {Workload::random_cube(size, size)};
  std::vector loads{Workload::random_turns(TurnShape::board(), size, 1, size),
                    Workload::random_turns(TurnShape::rubik(3), size, 2, size)};
  if (size > most_large_states) return loads;
  for (const int edge : {2, 4, 9, 10, TurnShape::most_rubik}) {
    loads.push_back(Workload::random_turns(TurnShape::rubik(edge), size, 7, size));
  }
  return loads;
}

Workload solved(Workload load, const Networks& networks) {
  for (const Work& part : load.work()) run_on_cpu(networks, Backend::scalar, part);
  return load;
}

DeviceResult<void> check_lane(Device& device, std::size_t lane, Workload load,
                              const Workload& reference) {
  auto ran = device.evaluate(lane, load.work());
  if (!ran || load.same_results(reference)) return ran;
  return std::unexpected(device.name() +
                         " differs from the scalar reference in one large launch of " +
                         std::string(name(job_of(load.work().front()))));
}

}  // namespace

Result<void> check_lanes(const SixfoldDeviceApi& api, std::size_t size) {
  const auto device = Device::open(api, Networks::built_in());
  if (!device) return refuse(ErrorCode::engine_failed, device.error());
  for (const Workload& load : {Workload::random_chess(size, 1), Workload::random_cube(2 * size, 1),
                               Workload::random_turns(TurnShape::rubik(2), size, 3, 1)}) {
    const Workload reference = solved(load, Networks::built_in());
    std::array<std::future<DeviceResult<void>>, Device::lanes> lanes;
    for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
      lanes[lane] = std::async(std::launch::async, check_lane, std::ref(**device), lane, load,
                               std::cref(reference));
    }
    for (auto& lane : lanes) {
      if (const auto same = lane.get(); !same)
        return refuse(ErrorCode::engine_failed, same.error());
    }
  }
  return {};
}

Result<void> check_equality(Farm& farm, const Networks& networks, Job job, std::size_t size) {
  for (Workload& load : noise(job, size)) {
    const Workload reference = solved(load, networks);
    const Outcome outcome = farm.run({}, load.work());
    const FarmStatus status = farm.status();
    if (status.device_failed) return refuse(ErrorCode::engine_failed, status.fallback);
    if (outcome == Outcome::done && load.same_results(reference)) continue;
    return refuse(ErrorCode::engine_failed,
                  status.device + " differs from the scalar reference in the " +
                      std::string(name(job)) + " job, at a batch of " + std::to_string(size));
  }
  return {};
}

}  // namespace sixfold::gpu
