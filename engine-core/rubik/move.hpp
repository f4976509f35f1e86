#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace sixfold::rubik {

inline constexpr int min_size = 2;
inline constexpr int max_size = 32;

/// x grows towards R, y towards U and z towards F. The numbers are those of solution files.
enum class Axis : std::uint8_t { z, y, x };

/// In the order of the facelets. A colour is named by the face that has it on a solved cube.
enum class Face : std::uint8_t { u, r, f, d, l, b };

constexpr Face opposite(Face face) { return static_cast<Face>((std::to_underlying(face) + 3) % 6); }

/// Neighbouring layers turned together: a face, a slice, a block or the whole cube. A layer is the
/// value of the axis's coordinate, from 0. One quarter turn goes as L about x, U about y and B
/// about z.
struct Move {
  Axis axis;
  std::uint8_t first;
  std::uint8_t last;      ///< Not less than `first`.
  std::uint8_t quarters;  ///< 1, 2 or 3.

  bool operator==(const Move&) const = default;
};

using Moves = std::vector<Move>;

/// `quarters` may be negative, and must not be a multiple of 4.
constexpr Move block_move(Axis axis, int first, int last, int quarters) {
  return {axis, static_cast<std::uint8_t>(first), static_cast<std::uint8_t>(last),
          static_cast<std::uint8_t>(quarters & 3)};
}

constexpr Move layer_move(Axis axis, int layer, int quarters) {
  return block_move(axis, layer, layer, quarters);
}

/// Turns the layers from depth `outer` to depth `inner` clockwise as seen from `face`, whose own
/// layer has depth 0.
constexpr Move face_move(int size, Face face, int quarters, int outer = 0, int inner = 0) {
  const int number = std::to_underlying(face);
  const Axis axis = number % 3 == 0 ? Axis::y : number % 3 == 1 ? Axis::x : Axis::z;
  const bool along = face == Face::u || face == Face::l || face == Face::b;
  const int signed_quarters = along ? quarters : -quarters;
  return number < 3 ? block_move(axis, size - 1 - inner, size - 1 - outer, signed_quarters)
                    : block_move(axis, outer, inner, signed_quarters);
}

constexpr Move inverse(Move move) {
  return block_move(move.axis, move.first, move.last, -move.quarters);
}

inline Moves inverse(const Moves& moves) {
  Moves undone(moves.rbegin(), moves.rend());
  for (Move& move : undone) move = inverse(move);
  return undone;
}

}  // namespace sixfold::rubik
