#pragma once

#include <span>
#include <vector>

#include "engine-core/rubik/move.hpp"

namespace sixfold::rubik {

/// The colours of an NxN cube's stickers, numbered as in geometry.hpp. It need not be solvable.
class Cube {
 public:
  /// A solved cube. `size` is from `min_size` to `max_size`.
  explicit Cube(int size);

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] std::span<const Face> stickers() const { return stickers_; }
  Face operator[](int sticker) const { return stickers_[sticker]; }
  void paint(int sticker, Face colour) { stickers_[sticker] = colour; }

  /// The move's layers must be on the cube.
  void apply(Move move);
  void apply(std::span<const Move> moves);

  /// True if each face has one colour, whichever way the cube is held.
  [[nodiscard]] bool solved() const;

  bool operator==(const Cube&) const = default;

 private:
  int size_;
  std::vector<Face> stickers_;
};

}  // namespace sixfold::rubik
