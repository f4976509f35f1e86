#pragma once

#include <cstdint>

namespace sixfold {

/// Output number `index` of the SplitMix64 generator that starts from `seed`. It is one to one in
/// `seed`, so it also serves to spread a small number over 64 bits.
constexpr std::uint64_t split_mix(std::uint64_t seed, std::uint64_t index = 0) {
  std::uint64_t z = seed + (index + 1) * 0x9E37'79B9'7F4A'7C15;
  z = (z ^ z >> 30) * 0xBF58'476D'1CE4'E5B9;
  z = (z ^ z >> 27) * 0x94D0'49BB'1331'11EB;
  return z ^ z >> 31;
}

}  // namespace sixfold
