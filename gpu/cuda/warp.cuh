#pragma once

#include <cuda_runtime.h>

namespace sixfold::cuda {

constexpr unsigned warp_size = 32;
constexpr unsigned whole_warp = 0xFFFF'FFFF;

/// The sum of every lane's value, in every lane.
__device__ inline int warp_sum(int value) {
#pragma unroll
  for (int mask = warp_size / 2; mask > 0; mask /= 2) {
    value += __shfl_xor_sync(whole_warp, value, mask);
  }
  return value;
}

/// Sums each of 16 values over the warp, and gives lane L the sum of value L / 2. At each step a
/// lane keeps half of its values and trades the rest, which takes 16 shuffles in place of 80.
template <int count = 16>
__device__ int warp_sum_each(int (&values)[16], unsigned lane) {
  if constexpr (count == 1) {
    return values[0] + __shfl_xor_sync(whole_warp, values[0], 1);
  } else {
    const bool upper = (lane & count) != 0;
#pragma unroll
    for (int i = 0; i < count / 2; ++i) {
      const int low = values[i];
      const int high = values[i + count / 2];
      values[i] = (upper ? high : low) + __shfl_xor_sync(whole_warp, upper ? low : high, count);
    }
    return warp_sum_each<count / 2>(values, lane);
  }
}

}  // namespace sixfold::cuda
