#pragma once

#include <cstdint>

#include <cuda_runtime.h>

#include "gpu/device_api.h"

namespace sixfold::cuda {

/// A square enters the chess network's output layer as two signed bytes, each 128 too small.
constexpr std::uint32_t square_offset = 128 * 256 + 128;

struct ChessPhase {
  std::int32_t bias;
  std::uint32_t offset;  ///< `square_offset` times the phase's weights.
};

/// What stays on the device for chess and turns.
struct Resident {
  /// Two units to a word, as `65536 * odd + even`, so that a plain addition adds both.
  const uint4* chess_hidden;
  const uint4* chess_output;
  const ChessPhase* chess_phases;
  const std::uint8_t* chess_king_buckets;
  unsigned chess_blocks;
  const uint2* cycles;
  const std::uint32_t* cycle_starts;
  unsigned most_blocks;  ///< Enough to fill the device. Each then takes several items.
};

/// The cube network's layers are worked on in tiles of this many units.
constexpr unsigned tile_units = SIXFOLD_CUBE_WIDTH_STEP;

/// With more, the cube kernel would have too few registers.
constexpr unsigned cube_blocks_per_multiprocessor = 2;

/// Each block of the cube kernel needs this many rows of the network's width to write to.
constexpr unsigned cube_actor_rows = 1 + SIXFOLD_CUBE_MOST_PIECES;

struct DenseLayer {
  const uint4* weights;  ///< By `arrange_weights`.
  const int4* biases;
  unsigned input_tiles, output_tiles;
  int shift;
};

struct CubeWeights {
  unsigned tiles;  ///< In the width.
  const uint2* piece_rows;
  const uint2* move_rows;
  DenseLayer piece, side, rivalry, outlook, value, actor, plan, move, logit;
};

/// A lane's memory on the device, and its stream.
struct Buffers {
  const std::uint8_t* input;
  std::uint8_t* output;
  std::uint8_t* scratch;
  cudaStream_t stream;
};

/// Puts the kernel for a batch of boards or of states on the stream.
cudaError_t launch_kernel(const Resident& resident, const SixfoldLaunch& launch,
                          const Buffers& buffers);

/// Puts the cube kernel on the stream. It finds the size of its batch in the input.
cudaError_t launch_cube(const CubeWeights& network, unsigned blocks, const Buffers& buffers);

}  // namespace sixfold::cuda
