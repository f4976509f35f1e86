// The CUDA module and its kernels, on the emulated grid and under AddressSanitizer.

#include <doctest/doctest.h>

#include "engine-core/base/split_mix.hpp"
#include "gpu/bench/equality.hpp"
#include "gpu/bench/real_work.hpp"
#include "gpu/device.hpp"
#include "tests/gpu/emulator/machine.hpp"

namespace sixfold::gpu {
namespace {

using namespace std::chrono_literals;
using emulator::machine;

FarmOptions emulated(const Networks& networks = Networks::built_in()) {
  return {.backend = Backend::cuda,
          .device = sixfold_device_api(),
          .networks = networks,
          .stall = 1h,
          .self_test_timeout = 1h};
}

std::string fault_of(const Result<void>& result) { return result ? "" : result.error().message; }

/// Weights at the limits of what the files allow, which no trained network reaches.
Networks extreme_networks() {
  std::uint64_t rolls = 0;
  const auto either = [&rolls](int low, int high) {
    const std::uint64_t roll = split_mix(1, rolls++);
    if (roll % 4 < 2) return roll % 4 == 0 ? low : high;
    return low + static_cast<int>(roll / 4 % (high - low + 1));
  };
  auto chess = std::make_shared<eval::ChessNetwork>();
  for (auto& row : chess->hidden) {
    for (std::size_t unit = 0; unit < row.size(); ++unit) {
      const int limit = unit % 3 == 0 ? 1023 : 60;
      row[unit] = static_cast<std::int16_t>(either(-limit, limit));
    }
    row[0] = row[3] = -1023;
    row[1] = row[2] = 1023;
  }
  for (auto& phase : chess->output) {
    for (auto& row : phase) {
      for (std::size_t unit = 0; unit < row.size(); ++unit) {
        row[unit] = static_cast<std::int16_t>(unit % 5 < 2 ? either(-128, 128) : either(-9, 9));
      }
    }
  }
  for (auto& bias : chess->output_biases) bias = either(-1'000'000'000, 1'000'000'000);

  auto cube = std::make_shared<eval::CubeNetwork>(eval::built_in_cube_network());
  for (auto& weight : cube->weights) weight = static_cast<std::int8_t>(either(-128, 127));
  for (auto& [biases, outputs] : cube->heads) {
    for (auto& bias : biases) bias = static_cast<std::int16_t>(either(-32768, 32767) / 64);
    for (auto& output : outputs) output = static_cast<std::int16_t>(either(-32768, 32767));
  }
  return {chess, cube};
}

TEST_CASE("the kernels equal the scalar reference at sizes 0, 1, 31, 32, 33 and 65,537") {
  const auto farm = Farm::start(emulated()).value();
  for (const Job job : all_jobs) {
    for (const std::size_t size : awkward_sizes) {
      CHECK(fault_of(check_equality(*farm, Networks::built_in(), job, size)) == "");
    }
    CHECK(farm->statistics().on_device[std::to_underlying(job)].sum > 65'537);
    CHECK(farm->statistics().on_cpu[std::to_underlying(job)].sum == 0);
  }
}

TEST_CASE("one launch takes 65,537 items") {
  const auto device = Device::open(*sixfold_device_api(), Networks::built_in()).value();
  for (Workload load : {Workload::random_cube(65'537, 1),
                        Workload::random_turns(eval::TurnShape::rubik(2), 65'537, 1, 1)}) {
    Workload reference = load;
    for (const Work& part : reference.work()) {
      run_on_cpu(Networks::built_in(), Backend::scalar, part);
    }
    REQUIRE(device->evaluate(0, load.work()));
    CHECK(load.same_results(reference));
  }
}

TEST_CASE("all lanes can run at once") {
  CHECK(fault_of(check_lanes(*sixfold_device_api(), 1000)) == "");
}

TEST_CASE("the kernels and the SIMD code equal the reference with the most extreme weights") {
  const Networks networks = extreme_networks();
  for (const Backend backend : {Backend::cuda, Backend::simd}) {
    FarmOptions options = emulated(networks);
    options.backend = backend;
    const auto farm = Farm::start(options).value();
    for (const Job job : {Job::chess, Job::cube}) {
      CHECK(fault_of(check_equality(*farm, networks, job, 2000)) == "");
    }
  }
}

TEST_CASE("the kernels equal the reference on what real searches ask for") {
  const auto farm = Farm::start(emulated()).value();
  for (const Job job : {Job::chess, Job::cube}) {
    Workload load = real_workload(job, job == Job::chess ? 2000 : 20'000);
    Workload reference = load;
    farm->run_in_place(reference.work());
    CHECK_FALSE(load.same_results(reference));
    CHECK(farm->run({}, load.work()) == Outcome::done);
    CHECK(load.same_results(reference));
  }
}

TEST_CASE("whichever CUDA call fails, the module says so and keeps nothing") {
  const auto use_device = []() -> DeviceResult<void> {
    const auto device = Device::open(*sixfold_device_api(), Networks::built_in());
    if (!device) return std::unexpected(device.error());
    Workload load = Workload::random_chess(1, 1);
    // Twice, since the first batch ends while it is polled and the second while it is slept on.
    const auto first = (*device)->evaluate(0, load.work());
    return first ? (*device)->evaluate(0, load.work()) : first;
  };
  machine().calls = 0;
  REQUIRE(use_device());
  const int calls = machine().calls;
  CHECK(calls > 40);
  for (int call = 0; call < calls; ++call) {
    machine().calls = 0;
    machine().failing_call = call;
    const auto used = use_device();
    machine().failing_call = -1;
    REQUIRE_FALSE(used);
    CHECK(used.error().ends_with("failed: an emulated fault (cudaErrorLaunchFailure)"));
    CHECK(machine().held == 0);
  }
}

TEST_CASE("the module names a missing driver, a missing GPU and one that is too old") {
  const auto refusal = [](cudaError_t at_start, int capability) {
    machine().at_start = at_start;
    machine().capability = capability;
    const auto device = Device::open(*sixfold_device_api(), Networks::built_in());
    machine().at_start = cudaSuccess;
    machine().capability = 90;
    return device ? "" : device.error();
  };
  CHECK(refusal(cudaErrorInsufficientDriver, 90) ==
        "there is no NVIDIA driver, or it is too old for CUDA 13");
  CHECK(refusal(cudaErrorNoDevice, 90) == "there is no CUDA device");
  CHECK(refusal(cudaSuccess, 70) == "Emulated GPU is older than sm_75");
  CHECK(refusal(cudaSuccess, 75) == "");
}

}  // namespace
}  // namespace sixfold::gpu
