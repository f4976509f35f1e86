#include "sixfold/gpu/bench/equality.hpp"

#include "sixfold/gpu/workload.hpp"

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

}  // namespace

Result<void> check_equality(Farm& farm, const Networks& networks, Job job, std::size_t size) {
  for (Workload& load : noise(job, size)) {
    Workload reference = load;
    for (const Work& part : reference.work()) run_on_cpu(networks, Backend::scalar, part);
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
