#include "engine-core/eval/chess_network.hpp"

#if SIXFOLD_HIGHWAY

#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine-core/eval/chess_simd.cpp"
#include <hwy/foreach_target.h>
// Highway needs this order.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sixfold::eval::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Row = ChessNetwork::Row;
using Shorts = hn::CappedTag<std::int16_t, 32>;
using Ints = hn::RepartitionToWide<Shorts>;

template <class... Removed>
void change(Row& to, const Row& from, const Row& added, const Removed&... removed) {
  const Shorts tag;
  HWY_UNROLL(16)
  for (std::size_t i = 0; i < ChessNetwork::width; i += hn::Lanes(tag)) {
    auto sum = hn::Add(hn::Load(tag, &from[i]), hn::Load(tag, &added[i]));
    ((sum = hn::Sub(sum, hn::Load(tag, &removed[i]))), ...);
    hn::Store(sum, tag, &to[i]);
  }
}

HWY_INLINE hn::Vec<Ints> weigh_units(hn::Vec<Shorts> sums, const std::int16_t* weights) {
  const Shorts tag;
  const auto clipped = hn::Clamp(sums, hn::Zero(tag), hn::Set(tag, ChessNetwork::hidden_unit));
  // A square would not fit in 16 bits, but the product with a weight does.
  return hn::WidenMulPairwiseAdd(Ints(), hn::Mul(clipped, hn::Load(tag, weights)), clipped);
}

HWY_INLINE hn::Vec<Ints> weigh_side(const Row& sums, const Row& weights) {
  const Shorts tag;
  auto total = hn::Zero(Ints());
  HWY_UNROLL(16)
  for (std::size_t i = 0; i < ChessNetwork::width; i += hn::Lanes(tag)) {
    total = hn::Add(total, weigh_units(hn::Load(tag, &sums[i]), &weights[i]));
  }
  return total;
}

std::int32_t weigh(const Row& mover, const Row& other, const std::array<Row, 2>& weights) {
  return hn::ReduceSum(Ints(),
                       hn::Add(weigh_side(mover, weights[0]), weigh_side(other, weights[1])));
}

/// A board's inputs as the mover sees them, before any mirroring.
struct Inputs {
  explicit Inputs(const ChessBoard& board) {
    std::array<std::uint64_t, 4> words;
    std::memcpy(words.data(), board.codes.data(), sizeof words);
    int first_square = 0;
    for (const std::uint64_t word : words) {
      std::uint64_t taken = (word | word >> 1 | word >> 2 | word >> 3) & 0x1111'1111'1111'1111;
      for (; taken != 0; taken &= taken - 1) {
        const int shift = std::countr_zero(taken);
        const auto code = static_cast<int>(word >> shift & 15);
        const int square = first_square + shift / 4;
        square_of[code] = square;
        rows[count++] = (code - 1) * ChessBoard::squares + square;
      }
      first_square += 16;
    }
  }

  [[nodiscard]] int mirror(int king) const { return square_of[king] % 8 >= 4 ? 7 : 0; }

  std::array<int, ChessBoard::squares> rows;
  int count = 0;
  std::array<int, 16> square_of{};  ///< By code, of the last such piece.
};

/// Sums as many units at a time as fit in registers, so no sum is ever stored.
template <bool mover>
HWY_INLINE hn::Vec<Ints> weigh_view(const ChessNetwork& network, const Inputs& inputs,
                                    const Row& weights) {
  const Shorts tag;
  constexpr std::size_t lanes = hn::MaxLanes(tag);
  constexpr std::size_t registers = 8;
  constexpr int half = ChessNetwork::features / 2;
  const int flip =
      mover ? inputs.mirror(ChessBoard::own_king) : 56 | inputs.mirror(ChessBoard::rival_king);
  auto total = hn::Zero(Ints());
  for (std::size_t first = 0; first < ChessNetwork::width; first += registers * lanes) {
    hn::Vec<Shorts> sums[registers];
    for (auto& sum : sums) sum = hn::Zero(tag);
    for (int piece = 0; piece < inputs.count; ++piece) {
      int row = inputs.rows[piece] ^ flip;
      if (!mover) row += row < half ? half : -half;
      const std::int16_t* units = &network.hidden[row][first];
      HWY_UNROLL(8)
      for (std::size_t i = 0; i < registers; ++i) {
        sums[i] = hn::Add(sums[i], hn::Load(tag, units + i * lanes));
      }
    }
    HWY_UNROLL(8)
    for (std::size_t i = 0; i < registers; ++i) {
      total = hn::Add(total, weigh_units(sums[i], &weights[first + i * lanes]));
    }
  }
  return total;
}

}  // namespace

void evaluate_boards(const ChessNetwork& network, std::span<const ChessBoard> boards,
                     std::span<std::int32_t> scores) {
  for (std::size_t i = 0; i < boards.size(); ++i) {
    const Inputs inputs(boards[i]);
    const std::size_t phase = ChessNetwork::phase(inputs.count);
    const auto total = hn::Add(weigh_view<true>(network, inputs, network.output[phase][0]),
                               weigh_view<false>(network, inputs, network.output[phase][1]));
    scores[i] = network.score(phase, hn::ReduceSum(Ints(), total));
  }
}

ChessKernels chess_kernels() { return {change<>, change<Row>, change<Row, Row>, weigh}; }

}  // namespace sixfold::eval::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sixfold::eval {

HWY_EXPORT(chess_kernels);
HWY_EXPORT(evaluate_boards);

void evaluate_simd(const ChessNetwork& network, std::span<const ChessBoard> boards,
                   std::span<std::int32_t> scores) {
  HWY_DYNAMIC_DISPATCH(evaluate_boards)(network, boards, scores);
}

const ChessKernels& ChessKernels::fastest() {
  static const ChessKernels kernels = HWY_DYNAMIC_DISPATCH(chess_kernels)();
  return kernels;
}

}  // namespace sixfold::eval
#endif

#else

namespace sixfold::eval {
const ChessKernels& ChessKernels::fastest() { return scalar(); }

void evaluate_simd(const ChessNetwork& network, std::span<const ChessBoard> boards,
                   std::span<std::int32_t> scores) {
  evaluate_scalar(network, boards, scores);
}
}  // namespace sixfold::eval

#endif
