#include "gpu/device.hpp"

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <filesystem>

#include <dlfcn.h>

#include "engine-core/eval/turn_cycles.hpp"
#include "gpu/packing.hpp"

namespace sixfold::gpu {
namespace {

namespace fs = std::filesystem;
using eval::ChessNetwork, eval::CubeNetwork;

// A change to any of these needs new kernels, and a new SIXFOLD_DEVICE_VERSION.
static_assert(ChessNetwork::features == SIXFOLD_CHESS_FEATURES &&
              ChessNetwork::block_width == SIXFOLD_CHESS_BLOCK_WIDTH &&
              sizeof(ChessNetwork::KingBuckets) == SIXFOLD_CHESS_KING_SQUARES &&
              ChessNetwork::phases == SIXFOLD_CHESS_PHASES &&
              ChessNetwork::hidden_unit == SIXFOLD_CHESS_CEILING &&
              ChessNetwork::output_unit == SIXFOLD_CHESS_OUTPUT_UNIT &&
              ChessNetwork::score_unit == SIXFOLD_CHESS_SCORE_UNIT);
static_assert(eval::cube_rows == SIXFOLD_CUBE_ROWS && eval::cube_sides == SIXFOLD_CUBE_SIDES &&
              eval::cube_facts == SIXFOLD_CUBE_FACTS &&
              eval::cube_outputs == SIXFOLD_CUBE_OUTPUTS &&
              eval::cube_most_pieces == SIXFOLD_CUBE_MOST_PIECES &&
              CubeNetwork::width_step == SIXFOLD_CUBE_WIDTH_STEP &&
              CubeNetwork::max_width == SIXFOLD_CUBE_MAX_WIDTH &&
              CubeNetwork::move_width == SIXFOLD_CUBE_MOVE_WIDTH &&
              CubeNetwork::ceiling == SIXFOLD_CUBE_CEILING &&
              CubeNetwork::layer_count == SIXFOLD_CUBE_LAYERS);
static_assert(sizeof(eval::CubePosition) == sizeof(SixfoldCubePosition) &&
              offsetof(eval::CubePosition, rivals) == offsetof(SixfoldCubePosition, rivals) &&
              offsetof(eval::CubePosition, mover) == offsetof(SixfoldCubePosition, mover));
static_assert(eval::TurnShape::rubik(eval::TurnShape::most_rubik).stride() ==
              SIXFOLD_LARGEST_STATE);
static_assert(sizeof(eval::ChessBoard) == 32 && sizeof(eval::CubePiece) == 16 &&
              sizeof(eval::CubeMove) == 12 && sizeof(eval::Turn) == 4);
static_assert(int(Job::chess) == SIXFOLD_JOB_CHESS && int(Job::cube) == SIXFOLD_JOB_CUBE &&
              int(Job::turns) == SIXFOLD_JOB_TURNS);

constexpr const char* module_name = "libsixfold-cuda.so";

DeviceResult<std::string> find_module() {
  std::error_code ignored;
  const fs::path folder = fs::read_symlink("/proc/self/exe", ignored).parent_path();
  for (const fs::path& place : {folder, folder / "../lib/sixfold"}) {
    if (fs::exists(place / module_name, ignored)) return place / module_name;
  }
  return std::unexpected(std::string("there is no ") + module_name +
                         " beside the program; it is built where nvcc is installed");
}

SixfoldCubeLayer layer_of(const eval::CubeLayer& layer) {
  return {static_cast<std::uint32_t>(layer.inputs), static_cast<std::uint32_t>(layer.outputs),
          static_cast<std::uint32_t>(layer.shift), layer.biases.data(), layer.weights.data()};
}

std::string text_of(const SixfoldText& text) {
  return {text.letters, strnlen(text.letters, sizeof text.letters)};
}

}  // namespace

DeviceResult<const SixfoldDeviceApi*> load_module(const std::string& path) {
  const DeviceResult<std::string> file = path.empty() ? find_module() : fs::absolute(path).string();
  if (!file) return std::unexpected(file.error());
  void* library = dlopen(file->c_str(), RTLD_NOW | RTLD_LOCAL);
  // NOLINTNEXTLINE(concurrency-mt-unsafe): glibc keeps the message for each thread.
  if (library == nullptr) return std::unexpected(std::string("cannot load ") + dlerror());
  void* entry = dlsym(library, "sixfold_device_api");
  if (entry == nullptr) return std::unexpected(*file + " is no Sixfold device module");
  return reinterpret_cast<decltype(&sixfold_device_api)>(entry)();
}

DeviceResult<std::shared_ptr<Device>> Device::open(const SixfoldDeviceApi& api,
                                                   const Networks& networks) {
  if (api.version != SIXFOLD_DEVICE_VERSION) {
    return std::unexpected("the module has interface version " + std::to_string(api.version) +
                           ", and this program needs " + std::to_string(SIXFOLD_DEVICE_VERSION));
  }
  const eval::TurnCycles& turns = eval::TurnCycles::all();
  SixfoldSetup setup{.lanes = lanes,
                     .buffer_bytes = buffer_bytes,
                     .chess_blocks = static_cast<std::uint32_t>(networks.chess->blocks),
                     .chess_buckets = static_cast<std::uint32_t>(networks.chess->buckets()),
                     .chess_king_buckets = networks.chess->king_buckets.data(),
                     .chess_hidden = networks.chess->hidden.front().data(),
                     .chess_output = networks.chess->output.front().data(),
                     .chess_biases = networks.chess->output_biases.data(),
                     .cube_width = static_cast<std::uint32_t>(networks.cube->width),
                     .cube_piece_rows = networks.cube->piece_rows.data(),
                     .cube_move_rows = networks.cube->move_rows.data(),
                     .cycles = turns.cycles.front().data(),
                     .cycle_starts = turns.starts.data(),
                     .cycle_start_count = static_cast<std::uint32_t>(turns.starts.size())};
  std::ranges::transform(networks.cube->layers, setup.cube_layers, layer_of);
  SixfoldText text{};
  SixfoldDevice* handle = api.open(&setup, &text);
  if (handle == nullptr) return std::unexpected(text_of(text));
  return std::make_shared<Device>(api, handle, text_of(text));
}

SixfoldLaunch Device::stage(std::size_t lane, std::span<const Work> parts) {
  return pack(parts, static_cast<std::byte*>(api_.input(handle_.get(), lane)));
}

DeviceResult<void> Device::run(std::size_t lane, const SixfoldLaunch& launch) {
  SixfoldText text{};
  if (api_.run(handle_.get(), lane, &launch, &text) != 0) return std::unexpected(text_of(text));
  return {};
}

void Device::collect(std::size_t lane, std::span<const Work> parts) {
  unpack(static_cast<const std::byte*>(api_.output(handle_.get(), lane)), parts);
}

DeviceResult<void> Device::evaluate(std::size_t lane, std::span<const Work> parts) {
  auto ran = run(lane, stage(lane, parts));
  if (ran) collect(lane, parts);
  return ran;
}

}  // namespace sixfold::gpu
