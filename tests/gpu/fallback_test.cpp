#include <doctest/doctest.h>

#include "gpu/bench/equality.hpp"
#include "tests/gpu/caller.hpp"
#include "tests/support/files.hpp"

namespace sixfold::gpu {
namespace {

using namespace std::chrono_literals;
using Fault = MockDevice::Fault;

/// Requires that `cuda` is refused and that `auto` works on the CPU, both for the cause returned.
std::string cause_of_fallback(FarmOptions options) {
  options.backend.reset();
  const auto farm = Farm::start(options).value();
  const FarmStatus status = farm->status();
  CHECK(status.backend == Backend::simd);
  CHECK_FALSE(status.device_failed);
  CHECK(Caller(*farm, {}, Workload::random_chess(1000, 1)).ends_right());

  options.backend = Backend::cuda;
  const auto forced = Farm::start(options);
  REQUIRE_FALSE(forced);
  CHECK(forced.error().message == "the cuda back end cannot run: " + status.fallback);
  return status.fallback;
}

TEST_CASE("without a device, cuda is an error and auto says why it uses the CPU") {
  MockDevice::fresh().set(Fault::no_device);
  CHECK(cause_of_fallback(MockDevice::options()) == "there is no mock");
}

TEST_CASE("a module that is missing, broken or of another version is not used") {
  const test::TemporaryFolder folder;
  const std::string file = folder.path() + "/module.so";
  CHECK(cause_of_fallback({}).starts_with("there is no libsixfold-cuda.so beside the program"));
  CHECK(cause_of_fallback({.module = file}).starts_with("cannot load " + file));
  test::write_file(file, "not a library");
  CHECK(cause_of_fallback({.module = file}).starts_with("cannot load " + file));

  SixfoldDeviceApi newer = MockDevice::api();
  ++newer.version;
  CHECK(cause_of_fallback({.device = &newer}) ==
        "the module has interface version 4, and this program needs 3");
}

TEST_CASE("a module is loaded from its file") {
  const auto farm =
      Farm::start({.backend = Backend::cuda, .module = SIXFOLD_EMULATED_MODULE, .stall = 1h});
  REQUIRE(farm);
  CHECK((*farm)->status().device == "Emulated GPU (sm_90)");
  CHECK(check_equality(**farm, Job::cube, 11));
}

TEST_CASE("the module that nvcc built loads, and either runs right or names what is missing" *
          doctest::skip(std::string_view(SIXFOLD_CUDA_MODULE).empty())) {
  const auto farm = Farm::start({.backend = Backend::cuda, .module = SIXFOLD_CUDA_MODULE});
  if (!farm) {
    const std::string& cause = farm.error().message;
    INFO(cause);
    CHECK((cause.contains("no NVIDIA driver") || cause.contains("no CUDA device") ||
           cause.contains("older than sm_75")));
    return;
  }
  for (const Job job : all_jobs) CHECK(check_equality(**farm, job, large_size(job)));
}

TEST_CASE("a device that gets one bit wrong, in any job on any lane, is never trusted") {
  for (const Job job : all_jobs) {
    MockDevice::fresh().corrupt(job, 1 + std::to_underlying(job));
    CHECK(cause_of_fallback(MockDevice::options()) ==
          "Mock differs from the scalar reference in the " + std::string(name(job)) + " job");
  }
}

TEST_CASE("the check of all lanes finds lanes that share a buffer") {
  MockDevice::fresh();
  SixfoldDeviceApi api = MockDevice::api();
  CHECK(check_lanes(api, Networks::built_in(), 10, 1));
  api.output = [](SixfoldDevice* device, std::uint32_t /*lane*/) {
    return MockDevice::api().output(device, 0);
  };
  const auto checked = check_lanes(api, Networks::built_in(), 10, 1);
  REQUIRE_FALSE(checked);
  CHECK(checked.error().message.ends_with("in one large launch of chess"));
}

TEST_CASE("the check of reopening finds a device that works only until it is closed") {
  MockDevice::fresh();
  SixfoldDeviceApi api = MockDevice::api();
  CHECK(check_reopening(api, Networks::built_in()));
  api.close = [](SixfoldDevice* device) {
    MockDevice::api().close(device);
    MockDevice::fresh().set(Fault::error);
  };
  const auto checked = check_reopening(api, Networks::built_in());
  REQUIRE_FALSE(checked);
  CHECK(checked.error().message == "the mock broke");
}

TEST_CASE("a device that hangs in its self-test does not hold up the start") {
  MockDevice& device = MockDevice::fresh();
  device.set(Fault::hang);
  FarmOptions options = MockDevice::options();
  options.self_test_timeout = 20ms;
  CHECK(cause_of_fallback(options) == "the device did not finish its self-test in 20 ms");
  CHECK(eventually([&] { return device.hanging() == 2; }));
  device.set(Fault::error);
  CHECK(eventually([&] { return device.open() == 0; }));
}

TEST_CASE("after a device error the CPU finishes what was running and what was waiting") {
  MockDevice& device = MockDevice::fresh();
  std::vector<std::string> heard;
  FarmOptions options = MockDevice::options();
  options.on_device_failure = [&heard](const std::string& cause) { heard.push_back(cause); };
  const auto farm = Farm::start(options).value();
  std::deque<Caller> callers;
  occupy_lanes(device, *farm, callers);
  callers.emplace_back(*farm, Share{1}, Workload::random_cube(20, 1));
  callers.emplace_back(*farm, Share{2, Urgency::analysis}, Workload::random_chess(500, 1));
  CHECK(eventually([&] { return farm->statistics().waiting == 520; }));

  device.set(Fault::error);
  for (const Caller& caller : callers) CHECK(caller.ends_right());
  CHECK(Caller(*farm, {}, Workload::random_chess(1000, 2)).ends_right());
  const FarmStatus status = farm->status();
  CHECK(status.backend == Backend::simd);
  CHECK(status.device_failed);
  CHECK(status.fallback == "Mock failed: the mock broke");
  CHECK(heard == std::vector{status.fallback});
}

TEST_CASE("a stalled device is left behind, and its late answer touches nothing") {
  MockDevice& device = MockDevice::fresh();
  FarmOptions options = MockDevice::options();
  options.stall = 20ms;
  auto farm = Farm::start(options).value();
  device.set(Fault::hang);
  const Workload fresh = Workload::random_turns(eval::TurnShape::rubik(3), 50, 4, 1);
  Workload load = fresh;
  CHECK(farm->run({}, load.work()) == Outcome::done);
  CHECK(is_right(load, fresh));
  CHECK(farm->status().fallback == "Mock failed: a batch took more than 20 ms");

  load = fresh;
  farm.reset();
  CHECK(eventually([&] { return device.hanging() == 1; }));
  device.set(Fault::none);
  CHECK(eventually([&] { return device.open() == 0; }));
  CHECK(load.same_results(fresh));
}

TEST_CASE("a lost device is tested after ever longer pauses, and taken back when it passes") {
  MockDevice& device = MockDevice::fresh();
  std::vector<std::string> heard;
  FarmOptions options = MockDevice::options();
  options.retry = 20ms;
  options.on_device_failure =
      options.on_device_return = [&heard](const std::string& text) { heard.push_back(text); };
  const auto farm = Farm::start(options).value();
  CHECK_FALSE(farm->status().retry_in);
  device.set(Fault::error);
  device.corrupt(Job::chess, 0);
  CHECK(Caller(*farm, {}, Workload::random_chess(10, 1)).ends_right());

  device.set(Fault::none);
  CHECK(eventually([&] { return device.openings().size() >= 5; }));
  const auto openings = device.openings();
  CHECK(openings[4] - openings[3] >= 160ms);
  const FarmStatus lost = farm->status();
  CHECK(lost.device_failed);
  CHECK(lost.retry_in);
  CHECK(lost.fallback.ends_with("test: Mock differs from the scalar reference in the chess job"));

  MockDevice::fresh();
  CHECK(eventually([&] { return farm->status().backend == Backend::cuda; }));
  CHECK_FALSE(farm->status().device_failed);
  CHECK(farm->status().fallback == "");
  CHECK(heard == std::vector<std::string>{"Mock failed: the mock broke", "Mock"});
  CHECK(device.open() == 1);
  CHECK(Caller(*farm, {}, Workload::random_chess(10, 1)).ends_right());
  CHECK(farm->statistics().on_device[std::to_underlying(Job::chess)].sum == 10);
}

TEST_CASE("a stalled device is not opened again until its call has come back") {
  MockDevice& device = MockDevice::fresh();
  FarmOptions options = MockDevice::options();
  options.stall = 20ms;
  options.retry = 1ms;
  const auto farm = Farm::start(options).value();
  device.set(Fault::hang);
  CHECK(Caller(*farm, {}, Workload::random_chess(10, 1)).ends_right());
  CHECK(eventually([&] { return farm->status().retry_in == 0ms && device.hanging() == 1; }));
  CHECK(Caller(*farm, {}, Workload::random_chess(5000, 1)).ends_right());
  CHECK(device.openings().size() == 1);
  device.set(Fault::none);
  CHECK(eventually([&] { return farm->statistics().device_returns == 1; }));
}

TEST_CASE("every turn is made exactly once when the device fails among many callers") {
  for (int round = 1; round <= 8; ++round) {
    MockDevice& device = MockDevice::fresh();
    FarmOptions options = MockDevice::options();
    options.max_batch = 40;
    const auto farm = Farm::start(options).value();
    device.set(Fault::slow);
    device.fail_after(10 * round);
    std::deque<Caller> callers;
    for (std::uint64_t table = 0; table < 12; ++table) {
      const auto shape = eval::TurnShape::rubik(2 + static_cast<int>(table % 2));
      callers.emplace_back(*farm,
                           Share{table % 5, table % 3 == 0 ? Urgency::analysis : Urgency::live},
                           Workload::random_turns(shape, 600, 2, table));
    }
    for (const Caller& caller : callers) CHECK(caller.ends_right());
    CHECK(farm->statistics().evaluations() == 12 * 600);
    CHECK(farm->status().device_failed);
  }
}

}  // namespace
}  // namespace sixfold::gpu
