// device_api.h on the first CUDA device: its memory, its streams and the copies.

#include <chrono>
#include <numeric>
#include <thread>
#include <vector>

#include "gpu/cuda/kernels.hpp"
#include "gpu/cuda/resources.hpp"

namespace sixfold::cuda {
namespace {

constexpr int oldest_capability = 75;
constexpr unsigned blocks_per_multiprocessor = 6;  ///< As many as fit, of the networks' kernels.

/// Waking a sleeping thread takes longer than most batches, so a wait begins by asking.
constexpr std::chrono::microseconds longest_spin{300};

/// Each lane has a stream, so one lane's copies overlap another's kernel.
struct Lane {
  explicit Lane(std::size_t bytes)
      : input(pinned_bytes(bytes)),
        output(pinned_bytes(bytes)),
        device_input(device_bytes(bytes)),
        device_output(device_bytes(bytes)) {}

  PinnedBytes input, output;
  DeviceBytes device_input, device_output;
  Stream stream = new_stream();
};

cudaDeviceProp choose_device() {
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status == cudaErrorInsufficientDriver) {
    throw std::runtime_error("there is no NVIDIA driver, or it is too old for CUDA " +
                             std::to_string(CUDART_VERSION / 1000));
  }
  if (status == cudaErrorNoDevice) throw std::runtime_error("there is no CUDA device");
  check(status, "counting the devices");

  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, 0), "reading the device's properties");
  if (10 * properties.major + properties.minor < oldest_capability) {
    throw std::runtime_error(std::string(properties.name) + " is older than sm_75");
  }
  check(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync), "setting the device's flags");
  return properties;
}

std::vector<std::int32_t> paired_units(const std::int16_t* hidden) {
  std::vector<std::int32_t> pairs(SIXFOLD_CHESS_FEATURES * SIXFOLD_CHESS_WIDTH / 2);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    pairs[i] = hidden[2 * i + 1] * 65536 + hidden[2 * i];
  }
  return pairs;
}

std::vector<std::int64_t> offset_biases(const SixfoldSetup& setup) {
  std::vector<std::int64_t> biases(SIXFOLD_CHESS_PHASES);
  for (std::size_t phase = 0; phase < biases.size(); ++phase) {
    const std::int16_t* weights = setup.chess_output + phase * 2 * SIXFOLD_CHESS_WIDTH;
    const auto sum = std::accumulate(weights, weights + 2 * SIXFOLD_CHESS_WIDTH, std::int64_t{0});
    biases[phase] = setup.chess_biases[phase] + square_offset * sum;
  }
  return biases;
}

void wait_for(cudaStream_t stream) {
  const auto end = std::chrono::steady_clock::now() + longest_spin;
  cudaError_t status = cudaStreamQuery(stream);
  while (status == cudaErrorNotReady && std::chrono::steady_clock::now() < end) {
    std::this_thread::yield();  // The other lanes need the driver's locks too.
    status = cudaStreamQuery(stream);
  }
  check(status == cudaErrorNotReady ? cudaStreamSynchronize(stream) : status, "running a batch");
}

class Device {
 public:
  explicit Device(const SixfoldSetup& setup) {
    const cudaDeviceProp properties = choose_device();
    name_ = std::string(properties.name) + " (sm_" + std::to_string(properties.major) +
            std::to_string(properties.minor) + ")";
    resident_.most_blocks = properties.multiProcessorCount * blocks_per_multiprocessor;

    const auto hidden = paired_units(setup.chess_hidden);
    const auto biases = offset_biases(setup);
    const std::size_t cycles = setup.cycle_starts[setup.cycle_start_count - 1];
    upload(resident_.chess_hidden, hidden.data(), hidden.size());
    upload(resident_.chess_output, setup.chess_output,
           SIXFOLD_CHESS_PHASES * 2 * SIXFOLD_CHESS_WIDTH);
    upload(resident_.chess_biases, biases.data(), biases.size());
    upload(resident_.cube_weights, setup.cube_weights,
           SIXFOLD_CUBE_ROWS * SIXFOLD_CUBE_SIDES * SIXFOLD_CUBE_WIDTH);
    upload(resident_.cube_heads, setup.cube_heads, SIXFOLD_CUBE_HEADS * 2 * SIXFOLD_CUBE_WIDTH);
    upload(resident_.cycles, setup.cycles, 4 * cycles);
    upload(resident_.cycle_starts, setup.cycle_starts, setup.cycle_start_count);
    // A copy from pageable memory may return early, and the lanes' streams do not wait for it.
    check(cudaDeviceSynchronize(), "copying the weights");
    for (std::uint32_t i = 0; i < setup.lanes; ++i) lanes_.emplace_back(setup.buffer_bytes);
  }

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const Lane& lane(std::uint32_t index) const { return lanes_[index]; }

  void run(const Lane& lane, const SixfoldLaunch& launch) const {
    cudaStream_t stream = lane.stream.get();
    check(cudaMemcpyAsync(lane.device_input.get(), lane.input.get(), launch.input_bytes,
                          cudaMemcpyHostToDevice, stream),
          "copying a batch to the device");
    check(
        launch_kernel(resident_, launch, lane.device_input.get(), lane.device_output.get(), stream),
        "launching a kernel");
    check(cudaMemcpyAsync(lane.output.get(), lane.device_output.get(), launch.output_bytes,
                          cudaMemcpyDeviceToHost, stream),
          "copying results from the device");
    wait_for(stream);
  }

 private:
  template <class Seen, class Value>
  void upload(const Seen*& resident, const Value* values, std::size_t count) {
    std::uint8_t* memory = weights_.emplace_back(device_bytes(count * sizeof(Value))).get();
    check(cudaMemcpy(memory, values, count * sizeof(Value), cudaMemcpyHostToDevice),
          "copying the weights");
    resident = reinterpret_cast<const Seen*>(memory);
  }

  std::string name_;
  std::vector<DeviceBytes> weights_;
  Resident resident_{};
  std::vector<Lane> lanes_;
};

}  // namespace
}  // namespace sixfold::cuda

namespace {

using sixfold::cuda::Device;

Device* device_of(SixfoldDevice* handle) { return reinterpret_cast<Device*>(handle); }

void write(SixfoldText* text, const char* letters) {
  std::snprintf(text->letters, sizeof text->letters, "%s", letters);
}

SixfoldDevice* open_device(const SixfoldSetup* setup, SixfoldText* text) try {
  auto* device = new Device(*setup);
  write(text, device->name().c_str());
  return reinterpret_cast<SixfoldDevice*>(device);
} catch (const std::exception& error) {
  write(text, error.what());
  return nullptr;
}

int run_lane(SixfoldDevice* handle, std::uint32_t lane, const SixfoldLaunch* launch,
             SixfoldText* text) try {
  device_of(handle)->run(device_of(handle)->lane(lane), *launch);
  return 0;
} catch (const std::exception& error) {
  write(text, error.what());
  return 1;
}

constexpr SixfoldDeviceApi api{
    .version = SIXFOLD_DEVICE_VERSION,
    .open = open_device,
    .close = [](SixfoldDevice* handle) { delete device_of(handle); },
    .input = [](SixfoldDevice* handle, std::uint32_t lane) -> void* {
      return device_of(handle)->lane(lane).input.get();
    },
    .output = [](SixfoldDevice* handle, std::uint32_t lane) -> const void* {
      return device_of(handle)->lane(lane).output.get();
    },
    .run = run_lane,
};

}  // namespace

[[gnu::visibility("default")]] const SixfoldDeviceApi* sixfold_device_api() { return &api; }
