// The CUDA module and its kernels, on the emulated grid and under AddressSanitizer.

#include <algorithm>
#include <set>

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

Networks with_random_cube(int width) {
  return {eval::ChessNetwork::built_in(),
          std::make_shared<eval::CubeNetwork>(random_cube_network(width, width))};
}

/// In one launch, without the farm and its self-test, which take the emulator long.
bool launch_is_right(const Networks& networks, Workload load) {
  const Workload reference = load.solved(networks);
  const auto device = Device::open(*sixfold_device_api(), networks).value();
  return !load.same_results(reference) && device->evaluate(0, load.work()) &&
         load.same_results(reference);
}

constexpr std::uint32_t small_buffer = 20'000;

/// The module with one lane, which has two graphs.
const SixfoldDeviceApi& small_device() {
  static const SixfoldDeviceApi small = [] {
    SixfoldDeviceApi api = *sixfold_device_api();
    api.open = [](const SixfoldSetup* setup, SixfoldText* text) {
      SixfoldSetup less = *setup;
      less.lanes = 1;
      less.buffer_bytes = small_buffer;
      return sixfold_device_api()->open(&less, text);
    };
    return api;
  }();
  return small;
}

/// Weights at the limits of what the files allow, which no trained network reaches.
Networks extreme_networks() {
  std::uint64_t rolls = 0;
  const auto either = [&rolls](int low, int high) {
    const std::uint64_t roll = split_mix(1, rolls++);
    if (roll % 4 < 2) return roll % 4 == 0 ? low : high;
    return low + static_cast<int>(roll / 4 % (high - low + 1));
  };
  eval::ChessNetwork::KingBuckets buckets;
  for (std::size_t square = 0; square < buckets.size(); ++square) buckets[square] = square * 7 % 16;
  auto chess = std::make_shared<eval::ChessNetwork>(eval::ChessNetwork::max_blocks, buckets);
  for (auto& row : chess->hidden) {
    for (std::size_t unit = 0; unit < row.size(); ++unit) {
      const int limit = unit % 3 == 0 ? 1023 : 60;
      row[unit] = static_cast<std::int16_t>(either(-limit, limit));
    }
    row[0] = row[3] = -1023;
    row[1] = row[2] = 1023;
  }
  for (auto& row : chess->output) {
    for (std::size_t unit = 0; unit < row.size(); ++unit) {
      row[unit] = static_cast<std::int16_t>(unit % 5 < 2 ? either(-128, 128) : either(-9, 9));
    }
  }
  // These totals wrap around.
  for (auto& row : std::span(chess->output).last(2 * chess->blocks)) row.fill(128);
  for (auto& bias : chess->output_biases) bias = either(-1'000'000'000, 1'000'000'000);

  auto cube = std::make_shared<eval::CubeNetwork>(eval::CubeNetwork::of_width(64));
  const auto fill = [&either](std::vector<std::int8_t>& weights) {
    for (auto& weight : weights) weight = static_cast<std::int8_t>(either(-128, 127));
  };
  fill(cube->piece_rows);
  fill(cube->move_rows);
  for (eval::CubeLayer& layer : cube->layers) {
    fill(layer.weights);
    for (auto& bias : layer.biases) bias = either(0, 7) < 7 ? 0 : either(-(1 << 28), 1 << 28);
    layer.shift = 9;
  }
  cube->layers[eval::CubeNetwork::actor].shift = 0;
  cube->layers[eval::CubeNetwork::plan].shift = 15;
  return {chess, cube};
}

TEST_CASE("boards and turns equal the scalar reference at sizes 0, 1, 31, 32, 33 and 65,537") {
  const auto farm = Farm::start(emulated(with_random_cube(32))).value();
  for (const Job job : {Job::chess, Job::turns}) {
    for (const std::size_t size : awkward_sizes(job)) {
      CHECK(fault_of(check_equality(*farm, job, size)) == "");
    }
    CHECK(farm->statistics().on_device[std::to_underlying(job)].sum > 65'537);
    CHECK(farm->statistics().on_cpu[std::to_underlying(job)].sum == 0);
  }
}

TEST_CASE("one launch takes 65,537 items") {
  CHECK(launch_is_right(Networks::built_in(),
                        Workload::random_turns(eval::TurnShape::rubik(2), 65'537, 1, 1)));
}

TEST_CASE(
    "the cube kernel equals the reference at any width, from no pieces or moves to the most") {
  // At 192 the pieces take several rounds, and above 256 a warp pools two tiles.
  for (const auto& [width, positions] :
       {std::pair(32, 67), {96, 11}, {192, 5}, {288, 3}, {512, 2}}) {
    CAPTURE(width);
    CHECK(launch_is_right(with_random_cube(width), Workload::random_cube(positions, width)));
  }
}

TEST_CASE("a random network tells positions, sides and moves apart, so it can show a fault") {
  for (const int width : {32, 512}) {
    Workload load = Workload::typical_cube(2, 1).solved(with_random_cube(width));
    const auto batch = std::get<eval::CubeBatch>(load.work().front());
    CHECK(std::set(batch.logits.begin(), batch.logits.end()).size() > 450);
    CHECK(std::set(batch.values[0].begin(), batch.values[0].end()).size() == 6);
    CHECK(batch.values[0] != batch.values[1]);
  }
}

TEST_CASE("parts of cube batches share a launch") {
  const Networks networks = with_random_cube(32);
  const auto device = Device::open(*sixfold_device_api(), networks).value();
  Workload load = Workload::random_cube(9, 1);
  const Work whole = load.work().front();
  REQUIRE(
      device->evaluate(1, std::array{slice(whole, 5, 4), slice(whole, 0, 2), slice(whole, 2, 3)}));
  CHECK(load.same_results(load.solved(networks)));
}

TEST_CASE("the largest graph has room for the results of a buffer that is full of moves") {
  const auto device = Device::open(small_device(), with_random_cube(32)).value();
  constexpr std::uint32_t moves =
      (small_buffer - sizeof(SixfoldCubeHeader) - sizeof(eval::CubePosition)) /
      sizeof(eval::CubeMove);
  eval::CubeBuffers full{.positions = {{.move_count = moves}}};
  full.moves.resize(moves);
  const Work work = full.batch();
  REQUIRE(device->evaluate(0, {&work, 1}));
  CHECK(full.logits.front() != 0);
  CHECK(std::ranges::count(full.logits, full.logits.front()) == moves);
}

TEST_CASE("even the first cube batch is one call of the driver, besides the wait") {
  const auto device = Device::open(*sixfold_device_api(), with_random_cube(32)).value();
  machine().calls = 0;
  REQUIRE(device->evaluate(0, Workload::random_cube(3, 1).work()));
  CHECK(machine().calls == 2);
}

TEST_CASE("all lanes can run at once") {
  CHECK(fault_of(check_lanes(*sixfold_device_api(), with_random_cube(32), 500, 5)) == "");
}

TEST_CASE("the kernels and the SIMD code equal the reference with the most extreme weights") {
  const Networks networks = extreme_networks();
  CHECK(launch_is_right(networks, Workload::random_chess(2000, 1)));
  CHECK(launch_is_right(networks, Workload::random_cube(20, 1)));
  const auto farm = Farm::start({.backend = Backend::simd, .networks = networks}).value();
  for (const Job job : {Job::chess, Job::cube})
    CHECK(fault_of(check_equality(*farm, job, 2000)) == "");
}

TEST_CASE("the kernels equal the reference on what real searches ask for") {
  CHECK(launch_is_right(Networks::built_in(), real_workload(Job::chess, 2000)));
  CHECK(launch_is_right(Networks::built_in(), real_workload(Job::cube, 24)));
}

TEST_CASE("after a fault that a reset cures, the module opens clean once it has been closed") {
  const Networks networks = with_random_cube(32);
  auto device = Device::open(*sixfold_device_api(), networks).value();
  machine().spoilt = true;
  CHECK_FALSE(device->evaluate(0, Workload::random_cube(1, 1).work()));
  CHECK_FALSE(Device::open(*sixfold_device_api(), networks));
  device.reset();
  CHECK(launch_is_right(networks, Workload::random_cube(1, 1)));
}

TEST_CASE("whichever CUDA call fails, the module says so and keeps nothing") {
  const Networks networks = with_random_cube(32);
  const auto use_device = [&]() -> DeviceResult<void> {
    const auto device = Device::open(small_device(), networks);
    if (!device) return std::unexpected(device.error());
    // One batch ends while it is polled, and the other while it is slept on.
    const auto first = (*device)->evaluate(0, Workload::random_chess(1, 1).work());
    return first ? (*device)->evaluate(0, Workload::random_cube(1, 1).work()) : first;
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
