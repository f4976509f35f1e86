#include <algorithm>

#include "gpu/cuda/chess_kernel.cuh"
#include "gpu/cuda/cube_kernel.cuh"
#include "gpu/cuda/kernels.hpp"
#include "gpu/cuda/turn_kernel.cuh"

namespace sixfold::cuda {

cudaError_t launch_kernel(const Resident& resident, const SixfoldLaunch& launch,
                          const std::uint8_t* input, std::uint8_t* output, cudaStream_t stream) {
  const auto start = [&](auto kernel, unsigned threads, unsigned items_per_block, auto... rest) {
    cudaLaunchConfig_t config{};
    const unsigned blocks = (launch.count + items_per_block - 1) / items_per_block;
    config.gridDim = dim3(std::min(blocks, resident.most_blocks));
    config.blockDim = dim3(threads);
    config.stream = stream;
    return cudaLaunchKernelEx(&config, kernel, resident, rest...);
  };
  const auto* second = reinterpret_cast<const unsigned*>(input + launch.second);
  const auto* third = reinterpret_cast<const unsigned*>(input + launch.third);
  auto* scores = reinterpret_cast<int*>(output);

  switch (launch.job) {
    case SIXFOLD_JOB_CHESS:
      return start(chess::score_boards, chess::threads, chess::warps, input, launch.count, scores);
    case SIXFOLD_JOB_CUBE:
      return start(cube::score_children, cube::threads, 1,
                   cube::Batch{.tiles = reinterpret_cast<const SixfoldCubeTile*>(input),
                               .count = launch.count,
                               .ends = second,
                               .inputs = third,
                               .scores = scores});
    case SIXFOLD_JOB_TURNS:
      return start(launch.stride <= turns::small_state ? turns::turn_states<turns::small_state>
                                                       : turns::turn_states<SIXFOLD_LARGEST_STATE>,
                   turns::threads, turns::warps,
                   turns::Batch{.states = reinterpret_cast<const uint4*>(input),
                                .count = launch.count,
                                .words = launch.stride / unsigned{sizeof(uint4)},
                                .turns = second,
                                .length = launch.length,
                                .layers = resident.cycle_starts + launch.first_layer,
                                .edge = launch.edge,
                                .results = reinterpret_cast<uint4*>(output)});
    default:
      return cudaErrorInvalidValue;
  }
}

}  // namespace sixfold::cuda
