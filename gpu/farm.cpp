#include "gpu/farm.hpp"

#include <algorithm>
#include <utility>

#include <sys/resource.h>

#include "engine-core/base/try.hpp"
#include "gpu/abandon.hpp"
#include "gpu/dispatcher.hpp"

namespace sixfold::gpu {
namespace {

DeviceResult<VerifiedDevice> find_device(const FarmOptions& options) {
  TRY_ASSIGN(const auto api,
             options.device != nullptr ? options.device : load_module(options.module));
  // A forced device takes every batch, so there is nothing to measure.
  const std::size_t measured = options.backend || options.crossovers ? 0 : options.max_batch;
  auto found = self_test(*api, options.networks, measured, options.self_test_timeout);
  if (found && options.crossovers) found->crossovers = *options.crossovers;
  if (found && options.backend) found->crossovers.fill(1);
  return found;
}

bool acceptable(std::span<const Work> parts) {
  return std::ranges::all_of(
      parts, [&](const Work& part) { return can_merge(parts.front(), part) && well_formed(part); });
}

bool complete(const Networks& networks) {
  constexpr std::size_t cube_weights = std::size_t{eval::cube_rows} * eval::CubeNetwork::row_size;
  return networks.chess && networks.cube && networks.cube->weights.size() == cube_weights;
}

/// On Linux this is of the calling thread alone.
void lower_priority(int more) { setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + more); }

}  // namespace

Result<std::unique_ptr<Farm>> Farm::start(FarmOptions options) {
  if (!complete(options.networks)) {
    return refuse(ErrorCode::invalid_setup, "a network is missing, or has the wrong size");
  }
  if (options.threads <= 0) options.threads = static_cast<int>(std::thread::hardware_concurrency());
  options.threads = std::clamp(options.threads, 1, FarmOptions::max_threads);
  options.max_batch = std::max<std::size_t>(options.max_batch, 1);

  DeviceResult<VerifiedDevice> device = std::unexpected(std::string());
  if (options.backend.value_or(Backend::cuda) == Backend::cuda) device = find_device(options);
  if (!device && options.backend == Backend::cuda) {
    return refuse(ErrorCode::engine_failed, "the cuda back end cannot run: " + device.error());
  }
  return std::unique_ptr<Farm>(
      new Farm(std::make_shared<Dispatcher>(std::move(options), std::move(device))));
}

Farm::Farm(std::shared_ptr<Dispatcher> dispatcher) : dispatcher_(std::move(dispatcher)) {
  for (int i = 0; i < dispatcher_->options().threads; ++i) {
    cpu_threads_.emplace_back([dispatcher = dispatcher_] {
      lower_priority(dispatcher->options().niceness);
      dispatcher->work_on_cpu();
    });
  }
  if (dispatcher_->status().backend != Backend::cuda) return;
  for (std::size_t lane = 0; lane < Device::lanes; ++lane) {
    lane_threads_.emplace_back(&Dispatcher::work_on_lane, dispatcher_, lane);
  }
}

Farm::~Farm() {
  dispatcher_->close();
  for (std::thread& thread : cpu_threads_) thread.join();
  for (std::size_t lane = 0; lane < lane_threads_.size(); ++lane) {
    dispatcher_->hangs(lane) ? abandon(lane_threads_[lane]) : lane_threads_[lane].join();
  }
}

Outcome Farm::run(const Share& share, std::span<const Work> parts) {
  return acceptable(parts) ? dispatcher_->run(share, parts) : Outcome::malformed;
}

Outcome Farm::run_in_place(std::span<const Work> parts) {
  if (!acceptable(parts)) return Outcome::malformed;
  dispatcher_->run_here(parts);
  return Outcome::done;
}

FarmStatus Farm::status() const { return dispatcher_->status(); }

Statistics Farm::statistics() const { return dispatcher_->statistics(); }

}  // namespace sixfold::gpu
