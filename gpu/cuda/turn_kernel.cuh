#pragma once

#include "gpu/cuda/kernels.hpp"
#include "gpu/cuda/warp.cuh"

// A warp takes a state into shared memory, 16 bytes a lane, and makes all its turns there. The
// cycles of one turn have no place in common, so each lane can move its own.
namespace sixfold::cuda::turns {

constexpr unsigned warps = 4;
constexpr unsigned threads = warps * warp_size;

/// Up to this size, which is a board's, shared memory does not limit how many warps run.
constexpr unsigned small_state = 512;

struct Batch {
  const uint4* states;
  unsigned count;
  unsigned words;         ///< In a state.
  const unsigned* turns;  ///< From the low byte: axis, layer, quarters.
  unsigned length;
  const std::uint32_t* layers;  ///< The shape's part of the cycles' starts.
  unsigned edge;
  uint4* results;
};

__device__ inline void rotate(std::uint8_t* state, uint2 cycle, unsigned quarters) {
  const unsigned places[4] = {cycle.x & 0xFFFF, cycle.x >> 16, cycle.y & 0xFFFF, cycle.y >> 16};
  unsigned held = 0;
#pragma unroll
  for (int i = 0; i < 4; ++i) held |= static_cast<unsigned>(state[places[i]]) << 8 * i;
  held = __funnelshift_l(held, held, 8 * quarters);
#pragma unroll
  for (int i = 0; i < 4; ++i) state[places[i]] = static_cast<std::uint8_t>(held >> 8 * i);
}

template <unsigned largest_state>
static __global__ void __launch_bounds__(threads) turn_states(Resident resident, Batch batch) {
  __shared__ uint4 states[warps][largest_state / sizeof(uint4)];
  const unsigned warp = threadIdx.x / warp_size;
  const unsigned lane = threadIdx.x % warp_size;
  uint4* state = states[warp];

  for (unsigned index = blockIdx.x * warps + warp; index < batch.count;
       index += gridDim.x * warps) {
    const unsigned first = index * batch.words;
    for (unsigned i = lane; i < batch.words; i += warp_size) {
      state[i] = __ldg(batch.states + first + i);
    }
    __syncwarp();
    for (unsigned step = 0; step < batch.length; ++step) {
      const unsigned turn = __ldg(batch.turns + index * batch.length + step);
      const std::uint32_t* layer = batch.layers + (turn & 0xFF) * batch.edge + (turn >> 8 & 0xFF);
      const unsigned end = __ldg(layer + 1);
      for (unsigned i = __ldg(layer) + lane; i < end; i += warp_size) {
        rotate(reinterpret_cast<std::uint8_t*>(state), __ldg(resident.cycles + i), turn >> 16 & 3);
      }
      __syncwarp();
    }
    // A lane reads only the words that it will fill next, so no barrier has to follow.
    for (unsigned i = lane; i < batch.words; i += warp_size) batch.results[first + i] = state[i];
  }
}

}  // namespace sixfold::cuda::turns
