#include "tests/gpu/mock_device.hpp"

#include <cstring>
#include <thread>

#include "engine-core/eval/turn_cycles.hpp"

namespace sixfold::gpu {
namespace {

using namespace std::chrono_literals;
using Buffer = std::vector<std::uint8_t>;

struct Lane {
  Buffer input, output;
};
using Lanes = std::vector<Lane>;

Lane& lane_of(SixfoldDevice* device, std::uint32_t lane) {
  return (*reinterpret_cast<Lanes*>(device))[lane];
}

template <class T>
std::span<T> view(Buffer& buffer, std::size_t offset, std::size_t count) {
  return {reinterpret_cast<T*>(buffer.data() + offset), count};
}

void compute_tile(Lane& lane, const SixfoldLaunch& launch, const SixfoldCubeTile& tile) {
  const auto inputs =
      view<eval::CubeInput>(lane.input, launch.third, (launch.input_bytes - launch.third) / 4);
  const std::size_t children = tile.child_end - tile.child_begin;
  std::vector<std::uint32_t> ends;
  for (const auto end :
       view<std::uint32_t>(lane.input, launch.second + 4 * tile.child_begin, children)) {
    ends.push_back(end + tile.rebase);
  }
  eval::evaluate_simd(
      eval::built_in_cube_network(),
      {static_cast<int>(tile.head),
       inputs.subspan(tile.parent_begin, tile.parent_end - tile.parent_begin), inputs, ends,
       tile.first_change},
      view<eval::CubeScores>(lane.output, sizeof(eval::CubeScores) * tile.child_begin, children));
}

void compute(Lane& lane, const SixfoldLaunch& launch) {
  if (launch.job == SIXFOLD_JOB_CHESS) {
    eval::evaluate_simd(*eval::ChessNetwork::built_in(),
                        view<eval::ChessBoard>(lane.input, 0, launch.count),
                        view<std::int32_t>(lane.output, 0, launch.count));
  } else if (launch.job == SIXFOLD_JOB_CUBE) {
    for (const auto& tile : view<SixfoldCubeTile>(lane.input, 0, launch.count)) {
      compute_tile(lane, launch, tile);
    }
  } else {
    std::memcpy(lane.output.data(), lane.input.data(), launch.output_bytes);
    const int edge = static_cast<int>(launch.edge);
    eval::turn_by_cycles(
        {launch.first_layer == 0 ? eval::TurnShape::board() : eval::TurnShape::rubik(edge),
         launch.length, view<eval::Turn>(lane.input, launch.second, launch.count * launch.length),
         view<std::uint8_t>(lane.output, 0, launch.output_bytes)});
  }
}

}  // namespace

struct MockCalls {
  using Fault = MockDevice::Fault;

  static MockDevice& mock() {
    static MockDevice only;
    return only;
  }

  static SixfoldDevice* open(const SixfoldSetup* setup, SixfoldText* text) {
    const std::scoped_lock lock(mock().mutex_);
    const bool missing = mock().fault_ == Fault::no_device;
    *text = missing ? SixfoldText{"there is no mock"} : SixfoldText{"Mock"};
    if (missing) return nullptr;
    ++mock().open_;
    const Buffer buffer(setup->buffer_bytes);
    return reinterpret_cast<SixfoldDevice*>(new Lanes(setup->lanes, {buffer, buffer}));
  }

  static void close(SixfoldDevice* device) {
    delete reinterpret_cast<Lanes*>(device);
    const std::scoped_lock lock(mock().mutex_);
    --mock().open_;
  }

  static int run(SixfoldDevice* device, std::uint32_t lane, const SixfoldLaunch* launch,
                 SixfoldText* text) {
    std::unique_lock lock(mock().mutex_);
    ++mock().hanging_;
    mock().changed_.wait(lock, [] { return mock().fault_ != Fault::hang; });
    --mock().hanging_;
    if (mock().batches_left_-- == 0) mock().fault_ = Fault::error;
    const Fault fault = mock().fault_;
    const bool wrong = mock().corrupted_ == std::pair(static_cast<Job>(launch->job), lane);
    lock.unlock();

    if (fault == Fault::error) {
      *text = {"the mock broke"};
      return 1;
    }
    if (fault == Fault::idle) return 0;
    if (fault == Fault::slow) std::this_thread::sleep_for(1ms + 2us * launch->input_bytes / 64);
    compute(lane_of(device, lane), *launch);
    if (wrong) lane_of(device, lane).output[launch->output_bytes - 1] ^= 1;
    return 0;
  }
};

MockDevice& MockDevice::fresh() {
  MockDevice& mock = MockCalls::mock();
  mock.set(Fault::none);
  const std::scoped_lock lock(mock.mutex_);
  mock.corrupted_.reset();
  mock.batches_left_ = -1;
  return mock;
}

const SixfoldDeviceApi& MockDevice::api() {
  static constexpr SixfoldDeviceApi calls{
      SIXFOLD_DEVICE_VERSION,
      MockCalls::open,
      MockCalls::close,
      [](SixfoldDevice* device, std::uint32_t lane) -> void* {
        return lane_of(device, lane).input.data();
      },
      [](SixfoldDevice* device, std::uint32_t lane) -> const void* {
        return lane_of(device, lane).output.data();
      },
      MockCalls::run};
  return calls;
}

FarmOptions MockDevice::options() {
  return {.backend = Backend::cuda, .device = &api(), .stall = 1h, .self_test_timeout = 1h};
}

void MockDevice::set(Fault fault) {
  const std::scoped_lock lock(mutex_);
  fault_ = fault;
  changed_.notify_all();
}

void MockDevice::fail_after(int batches) {
  const std::scoped_lock lock(mutex_);
  batches_left_ = batches;
}

void MockDevice::corrupt(Job job, std::uint32_t lane) {
  const std::scoped_lock lock(mutex_);
  corrupted_ = {job, lane};
}

int MockDevice::hanging() const {
  const std::scoped_lock lock(mutex_);
  return hanging_;
}

int MockDevice::open() const {
  const std::scoped_lock lock(mutex_);
  return open_;
}

bool eventually(const std::function<bool()>& condition) {
  const auto end = std::chrono::steady_clock::now() + 1min;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > end) return false;
    std::this_thread::sleep_for(1ms);
  }
  return true;
}

bool is_right(const Workload& load, Workload fresh) {
  for (const Work& part : fresh.work()) run_on_cpu(Networks::built_in(), Backend::scalar, part);
  return load.same_results(fresh);
}

}  // namespace sixfold::gpu
