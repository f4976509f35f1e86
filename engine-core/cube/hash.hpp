#pragma once

#include <cstdint>

namespace sixfold::cube {

/// Spreads a small number over 64 bits, one to one (the SplitMix64 finaliser). It stands in for a
/// table of Zobrist keys, which stacks of any height would make huge.
constexpr std::uint64_t scramble(std::uint64_t value) {
  value += 0x9E37'79B9'7F4A'7C15;
  value = (value ^ (value >> 30)) * 0xBF58'476D'1CE4'E5B9;
  value = (value ^ (value >> 27)) * 0x94D0'49BB'1331'11EB;
  return value ^ (value >> 31);
}

}  // namespace sixfold::cube
