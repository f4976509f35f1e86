// device_api.h on the first CUDA device: its memory, its streams, its graphs and the copies.

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <mutex>
#include <thread>
#include <vector>

#include "gpu/cuda/kernels.hpp"
#include "gpu/cuda/resources.hpp"
#include "gpu/cuda/weights.hpp"

namespace sixfold::cuda {
namespace {

constexpr int oldest_capability = 75;
constexpr unsigned blocks_per_multiprocessor = 6;  ///< As many as fit, of the chess kernel.

/// Waking a sleeping thread takes longer than most batches, so a wait begins by asking.
constexpr std::chrono::microseconds longest_spin{300};

/// A cube batch is a graph of two copies and the kernel, which is one call of the driver in place
/// of three. A graph's sizes are fixed, so a lane has several, each a quarter larger than the last.
constexpr std::uint32_t smallest_graph_bytes = 16 << 10;

/// A position or a move gives at most this part of its own size.
constexpr std::uint32_t input_per_output = 3;

/// Few positions are smaller. A graph has a block for each, and a block without one ends at once.
constexpr std::uint32_t input_per_block = 1024;

struct CubeGraph {
  std::uint32_t input_bytes;
  Graph graph;
};

/// Each lane has a stream, so one lane's copies overlap another's kernel.
struct Lane {
  Lane(std::size_t bytes, std::size_t scratch_bytes)
      : input(pinned_bytes(bytes)),
        output(pinned_bytes(bytes)),
        device_input(device_bytes(bytes)),
        device_output(device_bytes(bytes)),
        scratch(device_bytes(scratch_bytes)) {}

  /// Puts a kernel on the stream, between the copies of its input and its output.
  void enqueue(std::size_t input_bytes, std::size_t output_bytes, const auto& launch) const {
    check(cudaMemcpyAsync(device_input.get(), input.get(), input_bytes, cudaMemcpyHostToDevice,
                          stream.get()),
          "copying a batch to the device");
    check(launch(Buffers{device_input.get(), device_output.get(), scratch.get(), stream.get()}),
          "launching a kernel");
    check(cudaMemcpyAsync(output.get(), device_output.get(), output_bytes, cudaMemcpyDeviceToHost,
                          stream.get()),
          "copying results from the device");
  }

  PinnedBytes input, output;
  DeviceBytes device_input, device_output, scratch;
  Stream stream = new_stream();
  std::vector<CubeGraph> graphs;
};

/// The context is reset when its last user has gone, so that a device that is opened later starts
/// clean. By the CUDA manual, a fault inside a kernel outlasts even that and needs a new process.
class ContextUse {
 public:
  ContextUse() {
    const std::scoped_lock lock(users().mutex);
    ++users().count;
  }
  ContextUse(const ContextUse&) = delete;
  ContextUse& operator=(const ContextUse&) = delete;
  ~ContextUse() {
    const std::scoped_lock lock(users().mutex);
    // If this fails, the next opening does too, and gives the cause.
    if (--users().count == 0) cudaDeviceReset();
  }

 private:
  struct Users {
    std::mutex mutex;
    int count = 0;
  };

  static Users& users() {
    static Users only;
    return only;
  }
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

    const auto hidden = paired_units(setup);
    const auto phases = chess_phases(setup);
    const std::size_t cycles = setup.cycle_starts[setup.cycle_start_count - 1];
    upload(resident_.chess_hidden, hidden.data(), hidden.size());
    upload(resident_.chess_output, setup.chess_output,
           chess_width(setup) * 2 * SIXFOLD_CHESS_PHASES);
    upload(resident_.chess_phases, phases.data(), phases.size());
    upload(resident_.chess_king_buckets, setup.chess_king_buckets, SIXFOLD_CHESS_KING_SQUARES);
    resident_.chess_blocks = setup.chess_blocks;
    upload_cube(setup);
    upload(resident_.cycles, setup.cycles, 4 * cycles);
    upload(resident_.cycle_starts, setup.cycle_starts, setup.cycle_start_count);
    // A copy from pageable memory may return early, and the lanes' streams do not wait for it.
    check(cudaDeviceSynchronize(), "copying the weights");
    const unsigned blocks = properties.multiProcessorCount * cube_blocks_per_multiprocessor;
    for (std::uint32_t i = 0; i < setup.lanes; ++i) add_lane(setup, blocks);
  }

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const Lane& lane(std::uint32_t index) const { return lanes_[index]; }

  void run(const Lane& lane, const SixfoldLaunch& launch) const {
    if (launch.job == SIXFOLD_JOB_CUBE) {
      const auto fitting =
          std::ranges::lower_bound(lane.graphs, launch.input_bytes, {}, &CubeGraph::input_bytes);
      check(cudaGraphLaunch(fitting->graph.get(), lane.stream.get()), "launching a graph");
    } else {
      lane.enqueue(launch.input_bytes, launch.output_bytes, [&](const Buffers& buffers) {
        return launch_kernel(resident_, launch, buffers);
      });
    }
    wait_for(lane.stream.get());
  }

 private:
  void upload_cube(const SixfoldSetup& setup) {
    cube_.tiles = tiles_for(setup.cube_width);
    upload(cube_.piece_rows, setup.cube_piece_rows, SIXFOLD_CUBE_ROWS * setup.cube_width);
    upload(cube_.move_rows, setup.cube_move_rows, SIXFOLD_CUBE_ROWS * setup.cube_width);
    const SixfoldCubeLayer* given = setup.cube_layers;
    for (DenseLayer* layer : {&cube_.piece, &cube_.side, &cube_.rivalry, &cube_.outlook,
                              &cube_.value, &cube_.actor, &cube_.plan, &cube_.move, &cube_.logit}) {
      const auto weights = arrange_weights(*given);
      const auto biases = padded_biases(*given);
      upload(layer->weights, weights.data(), weights.size());
      upload(layer->biases, biases.data(), biases.size());
      layer->input_tiles = tiles_for(given->inputs);
      layer->output_tiles = tiles_for(given->outputs);
      layer->shift = static_cast<int>(given->shift);
      ++given;
    }
  }

  void add_lane(const SixfoldSetup& setup, unsigned most_blocks) {
    Lane& lane = lanes_.emplace_back(setup.buffer_bytes,
                                     std::size_t{most_blocks} * cube_actor_rows * setup.cube_width);
    // The driver loads a kernel at its first launch, which had better not be during a recording.
    constexpr std::size_t empty_batch = sizeof(SixfoldCubeHeader);
    std::fill_n(lane.input.get(), empty_batch, 0);
    lane.enqueue(empty_batch, empty_batch,
                 [&](const Buffers& buffers) { return launch_cube(cube_, 1, buffers); });
    check(cudaStreamSynchronize(lane.stream.get()), "loading the cube kernel");

    for (std::uint32_t bytes = 0; bytes < setup.buffer_bytes;) {
      bytes = std::min(std::max(bytes + bytes / 4, smallest_graph_bytes), setup.buffer_bytes);
      const unsigned blocks = std::min(bytes / input_per_block, most_blocks);
      const auto enqueue = [&] {
        lane.enqueue(bytes, bytes / input_per_output,
                     [&](const Buffers& buffers) { return launch_cube(cube_, blocks, buffers); });
      };
      lane.graphs.push_back({bytes, record_graph(lane.stream.get(), enqueue)});
    }
  }

  template <class Seen, class Value>
  void upload(const Seen*& resident, const Value* values, std::size_t count) {
    std::uint8_t* memory = weights_.emplace_back(device_bytes(count * sizeof(Value))).get();
    check(cudaMemcpy(memory, values, count * sizeof(Value), cudaMemcpyHostToDevice),
          "copying the weights");
    resident = reinterpret_cast<const Seen*>(memory);
  }

  ContextUse context_;
  std::string name_;
  std::vector<DeviceBytes> weights_;
  Resident resident_{};
  CubeWeights cube_{};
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
