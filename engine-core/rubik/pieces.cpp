#include "engine-core/rubik/pieces.hpp"

#include <algorithm>
#include <cassert>

namespace sixfold::rubik {
namespace {

constexpr auto all_slot_faces = [] {
  std::array<std::array<Face, 3>, orbit_size> slots{};
  for (auto faces : corner_faces) {
    for (int twist = 0; twist < 3; ++twist) {
      for (int edge = 0; edge < edge_count; ++edge) {
        if (edge_faces[edge] == std::array{faces[0], faces[1]}) slots[2 * edge] = faces;
        if (edge_faces[edge] == std::array{faces[1], faces[0]}) slots[2 * edge + 1] = faces;
      }
      std::ranges::rotate(faces, faces.begin() + 1);
    }
  }
  return slots;
}();

/// The sticker on `faces[0]`, at these depths from the other two.
int sticker_by(int size, std::array<Face, 3> faces, int down, int along) {
  Place place{.face = faces[0]};
  const std::array depths{0, down, along};
  for (int index = 0; index < 3; ++index) {
    const Move layer = face_move(size, faces[index], 1, depths[index], depths[index]);
    (layer.axis == Axis::x ? place.x : layer.axis == Axis::y ? place.y : place.z) = layer.first;
  }
  return sticker_at(size, place);
}

template <std::size_t Sides, std::size_t Count>
std::optional<Piece> piece_showing(std::array<Face, Sides> colours,
                                   const std::array<std::array<Face, Sides>, Count>& pieces) {
  for (int twist = 0; twist < static_cast<int>(Sides); ++twist) {
    const auto home = std::ranges::find(pieces, colours);
    if (home != pieces.end()) return Piece{static_cast<int>(home - pieces.begin()), twist};
    std::ranges::rotate(colours, colours.begin() + 1);
  }
  return std::nullopt;
}

}  // namespace

std::array<Face, 3> slot_faces(int slot) { return all_slot_faces[slot]; }

int orbit_sticker(int size, int slot, int down, int along) {
  return sticker_by(size, slot_faces(slot), down, along);
}

std::array<int, 3> corner_stickers(int size, int slot) {
  const auto [a, b, c] = corner_faces[slot];
  return {sticker_by(size, {a, b, c}, 0, 0), sticker_by(size, {b, c, a}, 0, 0),
          sticker_by(size, {c, a, b}, 0, 0)};
}

std::array<int, 2> edge_stickers(int size, int slot) {
  assert(size % 2 == 1);
  return wing_stickers(size, size / 2, 2 * slot);
}

std::array<int, 2> wing_stickers(int size, int depth, int slot) {
  const auto [a, b, c] = slot_faces(slot);
  return {sticker_by(size, {a, b, c}, 0, depth), sticker_by(size, {b, a, c}, 0, depth)};
}

std::vector<CentreOrbit> centre_orbits(int size) {
  std::vector<CentreOrbit> orbits;
  for (int down = 1; down < size / 2; ++down) {
    for (int along = 1; along < (size + 1) / 2; ++along) orbits.push_back({down, along});
  }
  return orbits;
}

std::optional<Piece> corner_showing(std::array<Face, 3> colours) {
  return piece_showing(colours, corner_faces);
}

std::optional<Piece> edge_showing(std::array<Face, 2> colours) {
  return piece_showing(colours, edge_faces);
}

std::optional<Piece> wing_showing(std::array<Face, 2> colours) {
  return edge_showing(colours).transform(
      [](Piece edge) { return Piece{2 * edge.home + edge.twist, 0}; });
}

std::optional<Piece> corner_at(const Cube& cube, int slot) {
  const auto [a, b, c] = corner_stickers(cube.size(), slot);
  return corner_showing({cube[a], cube[b], cube[c]});
}

std::optional<Piece> edge_at(const Cube& cube, int slot) {
  const auto [a, b] = edge_stickers(cube.size(), slot);
  return edge_showing({cube[a], cube[b]});
}

std::optional<Piece> wing_at(const Cube& cube, int depth, int slot) {
  const auto [a, b] = wing_stickers(cube.size(), depth, slot);
  return wing_showing({cube[a], cube[b]});
}

void put_corner(Cube& cube, int slot, Piece piece) {
  const auto stickers = corner_stickers(cube.size(), slot);
  for (int side = 0; side < 3; ++side) {
    cube.paint(stickers[(side + piece.twist) % 3], corner_faces[piece.home][side]);
  }
}

void put_edge(Cube& cube, int slot, Piece piece) {
  const auto stickers = edge_stickers(cube.size(), slot);
  for (int side = 0; side < 2; ++side) {
    cube.paint(stickers[(side + piece.twist) % 2], edge_faces[piece.home][side]);
  }
}

void put_wing(Cube& cube, int depth, int slot, int home) {
  const auto stickers = wing_stickers(cube.size(), depth, slot);
  for (int side = 0; side < 2; ++side) cube.paint(stickers[side], slot_faces(home)[side]);
}

bool is_odd(std::span<const int> permutation) {
  bool odd = false;
  for (std::size_t later = 1; later < permutation.size(); ++later) {
    for (const int earlier : permutation.first(later)) odd ^= earlier > permutation[later];
  }
  return odd;
}

Scheme scheme_of(int slot) {
  const auto [up, right, front] = slot_faces(slot);
  return {up, right, front, opposite(up), opposite(right), opposite(front)};
}

Cube recoloured(const Cube& cube, const Scheme& scheme) {
  Scheme renamed{};
  for (int face = 0; face < 6; ++face) {
    renamed[std::to_underlying(scheme[face])] = static_cast<Face>(face);
  }
  Cube result = cube;
  for (int sticker = 0; sticker < std::ssize(cube.stickers()); ++sticker) {
    result.paint(sticker, renamed[std::to_underlying(cube[sticker])]);
  }
  return result;
}

}  // namespace sixfold::rubik
