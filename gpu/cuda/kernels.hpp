#pragma once

#include <cstdint>

#include <cuda_runtime.h>

#include "gpu/device_api.h"

namespace sixfold::cuda {

/// A square enters the chess network's output layer as two signed bytes, each 128 too small.
constexpr int square_offset = 128 * 256 + 128;

/// What stays on the device.
struct Resident {
  /// Two units to a word, as `65536 * odd + even`, so that a plain addition adds both.
  const uint4* chess_hidden;
  const uint4* chess_output;
  const std::int64_t* chess_biases;  ///< With `square_offset` times the phase's weights added.
  const uint4* cube_weights;
  const std::int16_t* cube_heads;
  const uint2* cycles;
  const std::uint32_t* cycle_starts;
  unsigned most_blocks;  ///< Enough to fill the device. Each then takes several items.
};

/// Puts the batch's kernel on the stream. Both buffers are the device's.
cudaError_t launch_kernel(const Resident& resident, const SixfoldLaunch& launch,
                          const std::uint8_t* input, std::uint8_t* output, cudaStream_t stream);

}  // namespace sixfold::cuda
