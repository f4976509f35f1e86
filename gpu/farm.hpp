#pragma once

#include <memory>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "gpu/options.hpp"
#include "gpu/share.hpp"
#include "gpu/statistics.hpp"

namespace sixfold::gpu {

class Dispatcher;

enum class Outcome {
  done,
  cancelled,  ///< Some items may have their results, and the others are untouched.
  busy,       ///< The queue is full. Only analysis is refused; live work then runs in place.
  malformed,  ///< A part is not `well_formed`, or the parts cannot merge.
};

struct FarmStatus {
  std::optional<Backend> asked;
  Backend backend = Backend::simd;  ///< The best that is in use now.
  std::string device;               ///< A GPU's name, or the CPU's instructions.
  std::string fallback;             ///< Why no GPU is in use, if one was wanted.
  bool device_failed = false;       ///< Whether one was in use, and was lost.
  Crossovers crossovers;            ///< From where batches go to the GPU.
};

/// Evaluates for any number of threads at once, with the scalar reference's results on every back
/// end. A caller blocks until its work is done; meanwhile the farm merges it with others' work.
class Farm {
 public:
  /// Refuses if `cuda` is forced and no device passes its self-test. Under `auto` the status says
  /// why.
  static Result<std::unique_ptr<Farm>> start(FarmOptions options = {});

  /// No call may be under way. It does not wait for a device that hangs.
  ~Farm();

  /// The parts are all of one job. After it has returned, nothing touches them.
  Outcome run(const Share& share, std::span<const Work> parts);

  /// On the calling thread's processor, with no queue.
  Outcome run_in_place(std::span<const Work> parts);

  [[nodiscard]] FarmStatus status() const;
  [[nodiscard]] Statistics statistics() const;

 private:
  explicit Farm(std::shared_ptr<Dispatcher> dispatcher);

  std::shared_ptr<Dispatcher> dispatcher_;  ///< Shared with a thread that a device never lets go.
  std::vector<std::thread> cpu_threads_;
  std::vector<std::thread> lane_threads_;
};

}  // namespace sixfold::gpu
