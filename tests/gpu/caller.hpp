#pragma once

#include <deque>
#include <future>

#include "gpu/device.hpp"
#include "tests/gpu/mock_device.hpp"

namespace sixfold::gpu {

/// One request, made on a thread of its own.
class Caller {
 public:
  Caller(Farm& farm, const Share& share, const Workload& load)
      : fresh_(load), load_(load), outcome_(std::async(std::launch::async, [this, &farm, share] {
          return farm.run(share, load_.work());
        })) {}

  [[nodiscard]] Outcome outcome() const { return outcome_.get(); }
  [[nodiscard]] bool ends_right() const {
    return outcome() == Outcome::done && is_right(load_, fresh_);
  }
  [[nodiscard]] bool untouched() const { return load_.same_results(fresh_); }

 private:
  Workload fresh_;
  Workload load_;
  std::shared_future<Outcome> outcome_;
};

/// Makes the device hang with a batch on each lane, so that later requests stay in the queue.
inline void occupy_lanes(MockDevice& device, Farm& farm, std::deque<Caller>& callers) {
  device.set(MockDevice::Fault::hang);
  for (int lane = 1; lane <= static_cast<int>(Device::lanes); ++lane) {
    callers.emplace_back(farm, Share{}, Workload::random_turns({}, 5, 2, lane));
    eventually([&] { return device.hanging() == lane; });
  }
}

}  // namespace sixfold::gpu
