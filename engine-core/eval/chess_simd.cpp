#include "sixfold/eval/chess_network.hpp"

#if SIXFOLD_HIGHWAY

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sixfold/eval/chess_simd.cpp"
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

HWY_INLINE hn::Vec<Ints> weigh_side(const Row& sums, const Row& weights) {
  const Shorts tag;
  const auto top = hn::Set(tag, ChessNetwork::hidden_unit);
  auto total = hn::Zero(Ints());
  HWY_UNROLL(16)
  for (std::size_t i = 0; i < ChessNetwork::width; i += hn::Lanes(tag)) {
    const auto clipped = hn::Clamp(hn::Load(tag, &sums[i]), hn::Zero(tag), top);
    // A square would not fit in 16 bits, but the product with a weight does.
    const auto weighed = hn::Mul(clipped, hn::Load(tag, &weights[i]));
    total = hn::Add(total, hn::WidenMulPairwiseAdd(Ints(), weighed, clipped));
  }
  return total;
}

std::int32_t weigh(const Row& mover, const Row& other, const std::array<Row, 2>& weights) {
  return hn::ReduceSum(Ints(),
                       hn::Add(weigh_side(mover, weights[0]), weigh_side(other, weights[1])));
}

}  // namespace

ChessKernels chess_kernels() { return {change<>, change<Row>, change<Row, Row>, weigh}; }

}  // namespace sixfold::eval::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sixfold::eval {

HWY_EXPORT(chess_kernels);

const ChessKernels& ChessKernels::fastest() {
  static const ChessKernels kernels = HWY_DYNAMIC_DISPATCH(chess_kernels)();
  return kernels;
}

}  // namespace sixfold::eval
#endif

#else

namespace sixfold::eval {
const ChessKernels& ChessKernels::fastest() { return scalar(); }
}  // namespace sixfold::eval

#endif
