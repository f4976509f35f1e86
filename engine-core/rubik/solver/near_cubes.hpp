#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "engine-core/rubik/cube.hpp"

// What the searches near a solved cube share.
namespace sixfold::rubik {

/// Calls `visit` with the first and last layer of the smaller side of every cut, and of every
/// slice.
void for_each_block(int size, const auto& visit) {
  for (int cut = 1; cut < size; ++cut) 2 * cut < size ? visit(0, cut - 1) : visit(cut, size - 1);
  for (int layer = 1; layer < size - 1; ++layer) visit(layer, layer);
}

/// Equal for cubes that differ only in the names of their colours, since the same turns solve them.
/// It is FNV-1a, as the standard library's hash differs between platforms.
inline std::uint64_t fingerprint(const Cube& cube) {
  std::array<std::uint8_t, 6> names{};
  std::uint8_t named = 0;
  std::uint64_t hash = 0xCBF2'9CE4'8422'2325;
  for (const Face colour : cube.stickers()) {
    std::uint8_t& name = names[std::to_underlying(colour)];
    if (name == 0) name = ++named;
    hash = (hash ^ name) * 0x100'0000'01B3;
  }
  return hash;
}

}  // namespace sixfold::rubik
