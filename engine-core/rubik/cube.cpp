#include "engine-core/rubik/cube.hpp"

#include <array>
#include <cassert>

#include "engine-core/rubik/geometry.hpp"

namespace sixfold::rubik {
namespace {

/// Sticker number `along` of the strip that a layer has on one of the four faces round its axis.
Place on_ring(int size, Axis axis, int layer, int along) {
  if (axis == Axis::x) return {layer, size - 1, along, Face::u};
  if (axis == Axis::y) return {along, layer, size - 1, Face::f};
  return {along, size - 1, layer, Face::u};
}

Face far_face(Axis axis) { return axis == Axis::x ? Face::r : axis == Axis::y ? Face::u : Face::f; }

}  // namespace

Cube::Cube(int size) : size_(size) {
  assert(size >= min_size && size <= max_size);
  for (int sticker = 0; sticker < 6 * size * size; ++sticker) {
    stickers_.push_back(static_cast<Face>(sticker / (size * size)));
  }
}

void Cube::cycle(int sticker, Move move) {
  std::array<int, 4> ring{};
  std::array<Face, 4> colours{};
  Place place = place_of(size_, sticker);
  for (int step = 0; step < 4; ++step) {
    ring[step] = sticker_at(size_, place);
    colours[step] = stickers_[ring[step]];
    place = turned(size_, place, move.axis);
  }
  for (int step = 0; step < 4; ++step) stickers_[ring[(step + move.quarters) % 4]] = colours[step];
}

void Cube::apply(Move move) {
  assert(move.first <= move.last && move.last < size_);
  const auto turn_face = [&](Face face) {
    for (int row = 0; row < size_ / 2; ++row) {
      for (int column = 0; column < (size_ + 1) / 2; ++column) {
        cycle(sticker_at(size_, face, row, column), move);
      }
    }
  };
  for (int layer = move.first; layer <= move.last; ++layer) {
    for (int along = 0; along < size_; ++along) {
      cycle(sticker_at(size_, on_ring(size_, move.axis, layer, along)), move);
    }
  }
  if (move.first == 0) turn_face(opposite(far_face(move.axis)));
  if (move.last == size_ - 1) turn_face(far_face(move.axis));
}

void Cube::apply(std::span<const Move> moves) {
  for (const Move move : moves) apply(move);
}

bool Cube::solved() const {
  const int area = size_ * size_;
  for (int sticker = 0; sticker < 6 * area; ++sticker) {
    if (stickers_[sticker] != stickers_[sticker - sticker % area]) return false;
  }
  return true;
}

}  // namespace sixfold::rubik
