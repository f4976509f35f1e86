#pragma once

#include "engine-core/rubik/move.hpp"

// Where stickers are. A sticker's number is `face * size * size + row * size + column`, on the
// URFDLB net.
namespace sixfold::rubik {

/// A sticker's place: the coordinates of its cubie, from 0 to `size - 1`, and the face it shows on.
struct Place {
  int x;
  int y;
  int z;
  Face face;

  bool operator==(const Place&) const = default;
};

constexpr int coordinate(const Place& place, Axis axis) {
  return axis == Axis::x ? place.x : axis == Axis::y ? place.y : place.z;
}

constexpr int sticker_at(int size, Face face, int row, int column) {
  return (std::to_underlying(face) * size + row) * size + column;
}

constexpr Place place_of(int size, int sticker) {
  const int far = size - 1;
  const int row = sticker / size % size;
  const int column = sticker % size;
  const auto face = static_cast<Face>(sticker / (size * size));
  switch (face) {
    case Face::u:
      return {column, far, row, face};
    case Face::r:
      return {far, far - row, far - column, face};
    case Face::f:
      return {column, far - row, far, face};
    case Face::d:
      return {column, 0, far - row, face};
    case Face::l:
      return {0, far - row, column, face};
    case Face::b:
      return {far - column, far - row, 0, face};
  }
  std::unreachable();
}

constexpr int sticker_at(int size, const Place& place) {
  const int far = size - 1;
  const auto [x, y, z, face] = place;
  switch (face) {
    case Face::u:
      return sticker_at(size, face, z, x);
    case Face::r:
      return sticker_at(size, face, far - y, far - z);
    case Face::f:
      return sticker_at(size, face, far - y, x);
    case Face::d:
      return sticker_at(size, face, far - z, x);
    case Face::l:
      return sticker_at(size, face, far - y, z);
    case Face::b:
      return sticker_at(size, face, far - y, far - x);
  }
  std::unreachable();
}

/// Where one quarter turn about `axis` takes `face`.
constexpr Face turned(Face face, Axis axis) {
  using enum Face;
  constexpr Face images[3][6] = {{l, u, f, r, d, b}, {u, f, l, d, b, r}, {f, r, d, b, l, u}};
  return images[std::to_underlying(axis)][std::to_underlying(face)];
}

/// Where one quarter turn of its layer about `axis` takes `place`.
constexpr Place turned(int size, const Place& place, Axis axis) {
  const int far = size - 1;
  const auto [x, y, z, from] = place;
  const Face face = turned(from, axis);
  if (axis == Axis::x) return {x, far - z, y, face};
  if (axis == Axis::y) return {far - z, y, x, face};
  return {far - y, x, z, face};
}

/// Where `move` takes a sticker.
constexpr int moved(int size, int sticker, Move move) {
  Place place = place_of(size, sticker);
  const int layer = coordinate(place, move.axis);
  if (layer < move.first || layer > move.last) return sticker;
  for (int done = 0; done < move.quarters; ++done) place = turned(size, place, move.axis);
  return sticker_at(size, place);
}

}  // namespace sixfold::rubik
