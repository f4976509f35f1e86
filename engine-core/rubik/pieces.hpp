#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "engine-core/rubik/cube.hpp"
#include "engine-core/rubik/geometry.hpp"

// A cube as pieces in slots. A piece has the number of the slot that it fills on a solved cube.
namespace sixfold::rubik {

inline constexpr int corner_count = 8;
inline constexpr int edge_count = 12;
/// The slots among which a wing, or a centre piece off the middle of its face, can move.
inline constexpr int orbit_size = 24;

/// URF UFL ULB UBR DFR DLF DBL DRB: the faces of each corner slot, clockwise from U or D.
inline constexpr auto corner_faces = [] {
  using enum Face;
  return std::to_array<std::array<Face, 3>>(
      {{u, r, f}, {u, f, l}, {u, l, b}, {u, b, r}, {d, f, r}, {d, l, f}, {d, b, l}, {d, r, b}});
}();

/// UR UF UL UB DR DF DL DB FR FL BL BR: the faces of each edge slot, U or D first, else F or B.
inline constexpr auto edge_faces = [] {
  using enum Face;
  // clang-format off
  return std::to_array<std::array<Face, 2>>({{u, r}, {u, f}, {u, l}, {u, b}, {d, r}, {d, f},
                                             {d, l}, {d, b}, {f, r}, {f, l}, {b, l}, {b, r}});
  // clang-format on
}();

/// The three faces that name slot number `slot` of any orbit of 24, clockwise round their corner.
/// The first two are those of edge `slot / 2`, exchanged if `slot` is odd.
std::array<Face, 3> slot_faces(int slot);

/// The sticker on the slot's first face that is `down` layers from its second face and `along`
/// layers from its third. No move changes a sticker's `down` and `along`.
int orbit_sticker(int size, int slot, int down, int along);

/// In the order of `corner_faces`.
std::array<int, 3> corner_stickers(int size, int slot);
/// Of a middle edge, in the order of `edge_faces`. `size` is odd.
std::array<int, 2> edge_stickers(int size, int slot);
/// Of the wing that is `depth` layers from a corner, with `depth` from 1 to `size / 2 - 1`. A wing
/// cannot flip in its slot: its first sticker is the first in every slot that it reaches.
std::array<int, 2> wing_stickers(int size, int depth, int slot);
/// The middle of a face. `size` is odd.
constexpr int middle_sticker(int size, Face face) {
  return sticker_at(size, face, size / 2, size / 2);
}

/// The arguments of `orbit_sticker` for 24 centre stickers, four of each colour.
struct CentreOrbit {
  int down;
  int along;
};

/// Every orbit of centre stickers but the middles of an odd cube's faces.
std::vector<CentreOrbit> centre_orbits(int size);

struct Piece {
  int home;
  int twist;  ///< Which of the slot's stickers has the piece's first colour.

  bool operator==(const Piece&) const = default;
};

/// The piece that shows these colours on a slot's stickers, if a cube has one.
std::optional<Piece> corner_showing(std::array<Face, 3> colours);
std::optional<Piece> edge_showing(std::array<Face, 2> colours);
/// A wing's twist is always 0.
std::optional<Piece> wing_showing(std::array<Face, 2> colours);

std::optional<Piece> corner_at(const Cube& cube, int slot);
std::optional<Piece> edge_at(const Cube& cube, int slot);
std::optional<Piece> wing_at(const Cube& cube, int depth, int slot);

void put_corner(Cube& cube, int slot, Piece piece);
void put_edge(Cube& cube, int slot, Piece piece);
void put_wing(Cube& cube, int depth, int slot, int home);

/// True if an odd number of exchanges sorts these distinct numbers.
bool is_odd(std::span<const int> permutation);

/// A way to hold the cube: the colour that each face has when it is solved.
using Scheme = std::array<Face, 6>;

/// One of the 24 ways, as in `slot_faces`: the colours of U and R are the slot's first two. Number
/// 0 is the usual one.
Scheme scheme_of(int slot);

/// The cube with each colour renamed to the face that has it in `scheme`. The moves that solve one
/// solve the other.
Cube recoloured(const Cube& cube, const Scheme& scheme);

}  // namespace sixfold::rubik
