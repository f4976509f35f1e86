#pragma once

#include "gpu/cuda/kernels.hpp"
#include "gpu/cuda/warp.cuh"

// A block takes a tile. It sums the parent once, with a warp for each side. Then each thread scores
// one child for one side, so six neighbours read a whole row and the scores are written in order.
namespace sixfold::cuda::cube {

constexpr unsigned sides = SIXFOLD_CUBE_SIDES;
constexpr int width = SIXFOLD_CUBE_WIDTH;
constexpr unsigned threads = sides * warp_size;
static_assert(width == sizeof(uint4));

/// Each dot product picks one weight out of a word, multiplies it and adds it.
__device__ inline void add_four(unsigned weights, unsigned count, int* sums) {
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    sums[i] = __dp4a(static_cast<int>(weights), static_cast<int>(count << 8 * i), sums[i]);
  }
}

/// An input has its row in the low 16 bits, then its owner, then its signed count.
__device__ inline void add(const uint4* weights, unsigned input, unsigned viewer,
                           int (&sums)[width]) {
  const unsigned owner = input >> 16 & 0xFF;
  const unsigned block = viewer >= owner ? viewer - owner : viewer + sides - owner;
  const uint4 units = __ldg(weights + (input & 0xFFFF) * sides + block);
  add_four(units.x, input >> 24, sums);
  add_four(units.y, input >> 24, sums + 4);
  add_four(units.z, input >> 24, sums + 8);
  add_four(units.w, input >> 24, sums + 12);
}

struct Batch {
  const SixfoldCubeTile* tiles;
  unsigned count;
  const unsigned* ends;
  const unsigned* inputs;
  int* scores;
};

struct alignas(16) Shared {
  int parent[sides][width];
  int outputs[width];
};

__device__ inline void sum_parent(const Resident& resident, const Batch& batch,
                                  const SixfoldCubeTile& tile, Shared& shared) {
  const unsigned viewer = threadIdx.x / warp_size;
  const unsigned lane = threadIdx.x % warp_size;
  int sums[width] = {};
  for (unsigned i = tile.parent_begin + lane; i < tile.parent_end; i += warp_size) {
    add(resident.cube_weights, __ldg(batch.inputs + i), viewer, sums);
  }
  const int sum = warp_sum_each(sums, lane);
  const std::int16_t* head = resident.cube_heads + tile.head * 2 * width;
  if (lane % 2 == 0) shared.parent[viewer][lane / 2] = sum + head[lane / 2];
  if (threadIdx.x < width) shared.outputs[threadIdx.x] = head[width + threadIdx.x];
}

__device__ inline void score_tile(const Resident& resident, const Batch& batch,
                                  const SixfoldCubeTile& tile, const Shared& shared) {
  const unsigned viewer = threadIdx.x % sides;
  for (unsigned child = tile.child_begin + threadIdx.x / sides; child < tile.child_end;
       child += warp_size) {
    const unsigned begin =
        child == tile.child_begin ? tile.first_change : __ldg(batch.ends + child - 1) + tile.rebase;
    const unsigned end = __ldg(batch.ends + child) + tile.rebase;
    int sums[width];
#pragma unroll
    for (int unit = 0; unit < width; ++unit) sums[unit] = shared.parent[viewer][unit];
#pragma unroll 2
    for (unsigned i = begin; i < end; ++i) {
      add(resident.cube_weights, __ldg(batch.inputs + i), viewer, sums);
    }

    int total = 0;
#pragma unroll
    for (int unit = 0; unit < width; ++unit) {
      const int wrapped = static_cast<std::int16_t>(sums[unit]);
      total += shared.outputs[unit] * min(max(wrapped, 0), SIXFOLD_CUBE_CEILING);
    }
    batch.scores[child * sides + viewer] = total >> SIXFOLD_CUBE_OUTPUT_SHIFT;
  }
}

static __global__ void __launch_bounds__(threads) score_children(Resident resident, Batch batch) {
  __shared__ Shared shared;
  for (unsigned index = blockIdx.x; index < batch.count; index += gridDim.x) {
    const SixfoldCubeTile tile = batch.tiles[index];
    sum_parent(resident, batch, tile, shared);
    __syncthreads();
    score_tile(resident, batch, tile, shared);
    __syncthreads();
  }
}

}  // namespace sixfold::cuda::cube
