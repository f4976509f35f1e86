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

/// Turns a straight run of `length` stickers, given by its first two, and the three runs that
/// further quarter turns take it to. The stickers of each are evenly spaced in number.
void cycle_run(std::span<Face> stickers, int size, Place first, Place second, int length,
               Move move) {
  std::array<int, 4> at{};
  std::array<int, 4> stride{};
  for (int step = 0; step < 4; ++step) {
    at[step] = sticker_at(size, first);
    stride[step] = sticker_at(size, second) - at[step];
    first = turned(size, first, move.axis);
    second = turned(size, second, move.axis);
  }
  for (int along = 0; along < length; ++along) {
    std::array<Face, 4> colours{};
    for (int step = 0; step < 4; ++step) colours[(step + move.quarters) % 4] = stickers[at[step]];
    for (int step = 0; step < 4; ++step) {
      stickers[at[step]] = colours[step];
      at[step] += stride[step];
    }
  }
}

}  // namespace

Cube::Cube(int size) : size_(size) {
  assert(size >= min_size && size <= max_size);
  for (int sticker = 0; sticker < 6 * size * size; ++sticker) {
    stickers_.push_back(static_cast<Face>(sticker / (size * size)));
  }
}

void Cube::apply(Move move) {
  assert(move.first <= move.last && move.last < size_);
  const auto turn_face = [&](Face face) {
    for (int row = 0; row < size_ / 2; ++row) {
      const int start = sticker_at(size_, face, row, 0);
      cycle_run(stickers_, size_, place_of(size_, start), place_of(size_, start + 1),
                (size_ + 1) / 2, move);
    }
  };
  for (int layer = move.first; layer <= move.last; ++layer) {
    cycle_run(stickers_, size_, on_ring(size_, move.axis, layer, 0),
              on_ring(size_, move.axis, layer, 1), size_, move);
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
