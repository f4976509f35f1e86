#include "engine-core/eval/cube_network.hpp"

#if SIXFOLD_HIGHWAY

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine-core/eval/cube_simd.cpp"
#include <hwy/foreach_target.h>
// Highway needs this order.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sixfold::eval::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

#if HWY_TARGET == HWY_SCALAR

void evaluate_cube(const CubeNetwork& network, const CubeBatch& batch,
                   std::span<CubeScores> scores) {
  evaluate_scalar(network, batch, scores);
}

#else

using Units = hn::CappedTag<std::int16_t, CubeNetwork::width>;
constexpr int lanes = hn::MaxLanes(Units());
constexpr int parts = CubeNetwork::width / lanes;

/// All six sides' hidden layers, which fit in registers.
struct Hidden {
  hn::Vec<Units> sums[cube_sides][parts];
};

constexpr auto blocks = [] {
  std::array<std::array<std::uint8_t, cube_sides>, cube_sides> all{};
  for (int owner = 0; owner < cube_sides; ++owner) {
    for (int viewer = 0; viewer < cube_sides; ++viewer) {
      all[owner][viewer] = CubeNetwork::block(owner, viewer);
    }
  }
  return all;
}();

HWY_INLINE void add(const std::int8_t* weights, std::span<const CubeInput> inputs, Hidden& hidden) {
  const Units units;
  const hn::Rebind<std::int8_t, Units> bytes;
  for (const CubeInput input : inputs) {
    const std::int8_t* row = weights + std::size_t{input.row} * CubeNetwork::row_size;
    const auto count = hn::Set(units, input.count);
    HWY_UNROLL(6)
    for (int viewer = 0; viewer < cube_sides; ++viewer) {
      const std::int8_t* block = row + blocks[input.owner][viewer];
      for (auto& sum : hidden.sums[viewer]) {
        sum = hn::Add(sum, hn::Mul(count, hn::PromoteTo(units, hn::LoadU(bytes, block))));
        block += lanes;
      }
    }
  }
}

void evaluate_cube(const CubeNetwork& network, const CubeBatch& batch,
                   std::span<CubeScores> scores) {
  const Units units;
  const hn::RepartitionToWide<Units> wide;
  const CubeNetwork::Head& head = network.heads[batch.head];
  const auto ceiling = hn::Set(units, CubeNetwork::ceiling);

  Hidden parent;
  for (auto& sums : parent.sums) {
    for (int part = 0; part < parts; ++part) {
      sums[part] = hn::LoadU(units, &head.biases[part * lanes]);
    }
  }
  add(network.weights.data(), batch.parent, parent);

  std::uint32_t begin = batch.begin;
  for (std::size_t child = 0; child < batch.ends.size(); begin = batch.ends[child++]) {
    Hidden hidden = parent;
    add(network.weights.data(), batch.changes.subspan(begin, batch.ends[child] - begin), hidden);
    HWY_UNROLL(6)
    for (int viewer = 0; viewer < cube_sides; ++viewer) {
      auto sum = hn::Zero(wide);
      for (int part = 0; part < parts; ++part) {
        const auto active = hn::Clamp(hidden.sums[viewer][part], hn::Zero(units), ceiling);
        const auto outputs = hn::LoadU(units, &head.outputs[part * lanes]);
        sum = hn::Add(sum, hn::WidenMulPairwiseAdd(wide, active, outputs));
      }
      scores[child][viewer] = hn::ReduceSum(wide, sum) >> CubeNetwork::output_shift;
    }
  }
}

#endif

}  // namespace sixfold::eval::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sixfold::eval {
HWY_EXPORT(evaluate_cube);

void evaluate_simd(const CubeNetwork& network, const CubeBatch& batch,
                   std::span<CubeScores> scores) {
  HWY_DYNAMIC_DISPATCH(evaluate_cube)(network, batch, scores);
}
}  // namespace sixfold::eval
#endif

#else

namespace sixfold::eval {
void evaluate_simd(const CubeNetwork& network, const CubeBatch& batch,
                   std::span<CubeScores> scores) {
  evaluate_scalar(network, batch, scores);
}
}  // namespace sixfold::eval

#endif
