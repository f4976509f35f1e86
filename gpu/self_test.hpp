#pragma once

#include "gpu/device.hpp"
#include "gpu/options.hpp"

// What a device goes through before the farm gives it work.
namespace sixfold::gpu {

struct VerifiedDevice {
  std::shared_ptr<Device> device;
  Crossovers crossovers;
};

/// Runs a sample of every job on every lane, and requires the scalar reference's results.
DeviceResult<void> verify(Device& device, const Networks& networks);

/// Tries batches of 16, 64, 256 and so on, up to `max_batch`.
DeviceResult<Crossovers> measure_crossovers(Device& device, const Networks& networks,
                                            std::size_t max_batch);

/// Opens, verifies and measures. A device that takes longer than `timeout` is abandoned.
DeviceResult<VerifiedDevice> self_test(const SixfoldDeviceApi& api, const Networks& networks,
                                       std::size_t max_batch, std::chrono::milliseconds timeout);

}  // namespace sixfold::gpu
