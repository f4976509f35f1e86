#pragma once

#include "gpu/cuda/kernels.hpp"
#include "gpu/cuda/warp.cuh"

// A warp scores a board. Each lane holds eight hidden units of each side, so that a row of weights
// is one coalesced load of 16 bytes a lane.
namespace sixfold::cuda::chess {

constexpr unsigned warps = 8;
constexpr unsigned threads = warps * warp_size;
constexpr unsigned own_king = 6;
constexpr unsigned rival_king = 12;
static_assert(SIXFOLD_CHESS_WIDTH * sizeof(std::int16_t) == warp_size * sizeof(uint4));

/// 7 if the king is on files e to h, else 0. A lane has two squares, so four lanes have a rank.
__device__ inline unsigned mirror(unsigned king, unsigned low, unsigned high) {
  return (__ballot_sync(whole_warp, low == king || high == king) & 0xCCCC'CCCC) != 0 ? 7 : 0;
}

/// Lists each piece's row for the mover, in the low half of a word, and for the rival. Returns how
/// many pieces there are.
__device__ inline int list_rows(unsigned codes, unsigned lane, unsigned (&rows)[warp_size]) {
  const unsigned low = codes & 15;
  const unsigned high = codes >> 4;
  const unsigned lows = __ballot_sync(whole_warp, low != 0);
  const unsigned highs = __ballot_sync(whole_warp, high != 0);
  const unsigned own_flip = mirror(own_king, low, high);
  const unsigned rival_flip = mirror(rival_king, low, high) | 56;
  const auto both_rows = [&](unsigned code, unsigned square) {
    const unsigned swapped = code > own_king ? code - own_king : code + own_king;
    return ((code - 1) * 64 + (square ^ own_flip)) | ((swapped - 1) * 64 + (square ^ rival_flip))
                                                         << 16;
  };

  const unsigned earlier = (1U << lane) - 1;
  int place = __popc(lows & earlier) + __popc(highs & earlier);
  if (low != 0) rows[place++] = both_rows(low, 2 * lane);
  if (high != 0) rows[place] = both_rows(high, 2 * lane + 1);
  __syncwarp();
  return __popc(lows) + __popc(highs);
}

__device__ inline void add(uint4& sums, uint4 row) {
  sums = {sums.x + row.x, sums.y + row.y, sums.z + row.z, sums.w + row.w};
}

/// Sums of weights times the low and the high bytes of squares.
struct Weighed {
  int low = 0;
  int high = 0;

  __device__ void add_pair(unsigned sums, unsigned weights) {
    const int even = min(max(static_cast<std::int16_t>(sums), 0), SIXFOLD_CHESS_CEILING);
    const int odd = min(max(static_cast<int>(sums + 0x8000) >> 16, 0), SIXFOLD_CHESS_CEILING);
    const auto bytes = static_cast<int>(__byte_perm(even * even, odd * odd, 0x5140) ^ 0x8080'8080);
    low = __dp2a_lo(static_cast<int>(weights), bytes, low);
    high = __dp2a_hi(static_cast<int>(weights), bytes, high);
  }

  __device__ void add(uint4 sums, uint4 weights) {
    add_pair(sums.x, weights.x);
    add_pair(sums.y, weights.y);
    add_pair(sums.z, weights.z);
    add_pair(sums.w, weights.w);
  }
};

static __global__ void __launch_bounds__(threads)
    score_boards(Resident resident, const std::uint8_t* __restrict__ boards, unsigned count,
                 int* __restrict__ scores) {
  __shared__ unsigned rows[warps][warp_size];
  const unsigned warp = threadIdx.x / warp_size;
  const unsigned lane = threadIdx.x % warp_size;
  const uint4* hidden = resident.chess_hidden + lane;

  for (unsigned board = blockIdx.x * warps + warp; board < count; board += gridDim.x * warps) {
    const int pieces = list_rows(boards[board * warp_size + lane], lane, rows[warp]);
    uint4 mover{};
    uint4 rival{};
#pragma unroll 4
    for (int piece = 0; piece < pieces; ++piece) {
      const unsigned both = rows[warp][piece];
      add(mover, __ldg(hidden + (both & 0xFFFF) * warp_size));
      add(rival, __ldg(hidden + (both >> 16) * warp_size));
    }
    __syncwarp();

    const int phase = (pieces - 1) / 4;
    const uint4* output = resident.chess_output + phase * 2 * warp_size + lane;
    Weighed weighed;
    weighed.add(mover, __ldg(output));
    weighed.add(rival, __ldg(output + warp_size));
    const int total = warp_sum(weighed.low + 256 * weighed.high);
    if (lane == 0) {
      constexpr int one = SIXFOLD_CHESS_CEILING * SIXFOLD_CHESS_CEILING * SIXFOLD_CHESS_OUTPUT_UNIT;
      scores[board] =
          static_cast<int>((resident.chess_biases[phase] + total) * SIXFOLD_CHESS_SCORE_UNIT / one);
    }
  }
}

}  // namespace sixfold::cuda::chess
