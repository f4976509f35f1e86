#pragma once

#include <cstdint>

#include "engine-core/base/split_mix.hpp"

namespace sixfold {

/// Seeded numbers that are the same on every platform, as the standard distributions are not.
class Random {
 public:
  explicit Random(std::uint64_t seed) : seed_(seed) {}

  int below(std::uint64_t bound) { return static_cast<int>(split_mix(seed_, drawn_++) % bound); }
  bool percent(int chance) { return below(100) < chance; }

 private:
  std::uint64_t seed_;
  std::uint64_t drawn_ = 0;
};

}  // namespace sixfold
