#pragma once

#include "gpu/cuda/kernels.hpp"
#include "gpu/cuda/warp.cuh"

// A warp scores a board. Each lane holds eight hidden units of each side, so that a block of a row
// is one coalesced load of 16 bytes a lane.
namespace sixfold::cuda::chess {

constexpr unsigned warps = 8;
constexpr unsigned threads = warps * warp_size;
constexpr unsigned own_king = 6;
constexpr unsigned rival_king = 12;
static_assert(SIXFOLD_CHESS_BLOCK_WIDTH * sizeof(std::int16_t) == warp_size * sizeof(uint4));

/// As `ChessNetwork::View`.
struct View {
  unsigned first_row;
  unsigned flip;

  __device__ unsigned row(unsigned code, unsigned square) const {
    return first_row + (code - 1) * 64 + (square ^ flip);
  }
};

/// A lane has two squares, whose codes are `low` and `high`. `turn` is 56 for the rival.
__device__ inline View view_of(const Resident& resident, unsigned king, unsigned turn, unsigned low,
                               unsigned high) {
  const unsigned lows = __ballot_sync(whole_warp, low == king);
  const unsigned highs = __ballot_sync(whole_warp, high == king);
  const unsigned square = 2 * __popc((lows | highs) - 1) + (highs != 0 ? 1 : 0);
  const unsigned flip = turn | (square % 8 >= 4 ? 7 : 0);
  const unsigned bucket =
      resident.chess_king_buckets[(square ^ flip) / 8 * 4 + (square ^ flip) % 8];
  return {bucket * SIXFOLD_CHESS_FEATURES, flip};
}

/// Lists each piece's row for the mover, in the low half of a word, and for the rival. Returns how
/// many pieces there are.
__device__ inline int list_rows(const Resident& resident, unsigned codes, unsigned lane,
                                unsigned (&rows)[warp_size]) {
  const unsigned low = codes & 15;
  const unsigned high = codes >> 4;
  const unsigned lows = __ballot_sync(whole_warp, low != 0);
  const unsigned highs = __ballot_sync(whole_warp, high != 0);
  const View own = view_of(resident, own_king, 0, low, high);
  const View rival = view_of(resident, rival_king, 56, low, high);
  const auto both_rows = [&](unsigned code, unsigned square) {
    const unsigned swapped = code > own_king ? code - own_king : code + own_king;
    return own.row(code, square) | rival.row(swapped, square) << 16;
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
  const unsigned stride = resident.chess_blocks * warp_size;

  for (unsigned board = blockIdx.x * warps + warp; board < count; board += gridDim.x * warps) {
    const int pieces = list_rows(resident, boards[board * warp_size + lane], lane, rows[warp]);
    const int phase = (pieces - 1) / 4;
    const uint4* output = resident.chess_output + phase * 2 * stride;
    Weighed weighed;
    for (unsigned at = lane; at < stride; at += warp_size) {
      uint4 mover{};
      uint4 rival{};
#pragma unroll 4
      for (int piece = 0; piece < pieces; ++piece) {
        const unsigned both = rows[warp][piece];
        add(mover, __ldg(resident.chess_hidden + (both & 0xFFFF) * stride + at));
        add(rival, __ldg(resident.chess_hidden + (both >> 16) * stride + at));
      }
      weighed.add(mover, __ldg(output + at));
      weighed.add(rival, __ldg(output + stride + at));
    }
    __syncwarp();

    const unsigned low = warp_sum(weighed.low);
    const unsigned high = warp_sum(weighed.high);
    if (lane == 0) {
      constexpr int one = SIXFOLD_CHESS_CEILING * SIXFOLD_CHESS_CEILING * SIXFOLD_CHESS_OUTPUT_UNIT;
      const ChessPhase added = resident.chess_phases[phase];
      const auto total = static_cast<int>(low + 256 * high + added.offset);
      scores[board] =
          static_cast<int>((std::int64_t{added.bias} + total) * SIXFOLD_CHESS_SCORE_UNIT / one);
    }
  }
}

}  // namespace sixfold::cuda::chess
