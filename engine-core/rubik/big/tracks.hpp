#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine-core/rubik/cube.hpp"

namespace sixfold::rubik::big {

inline constexpr std::array axes{Axis::z, Axis::y, Axis::x};

/// Follows stickers through moves, as `moved` does, but from a table.
class Tracks {
 public:
  explicit Tracks(int size);

  [[nodiscard]] int follow(int sticker, std::span<const Move> moves) const {
    for (const Move move : moves) {
      const auto& track = tracks_[sticker][std::to_underlying(move.axis)];
      if (track[0] >= move.first && track[0] <= move.last) sticker = track[move.quarters];
    }
    return sticker;
  }

 private:
  /// By sticker and axis: its layer, then its number after one, two and three quarter turns.
  std::vector<std::array<std::array<std::uint16_t, 4>, 3>> tracks_;
};

Moves face_turns(int size);

/// Appends a move, or merges it with a turn of the same layers among the last moves about its axis.
void join(Moves& moves, Move move);
void join(Moves& moves, std::span<const Move> more);

/// `setup`, then `core`, then `setup` undone.
Moves conjugate(const Moves& setup, const Moves& core);

/// The smaller cube that these layers form. They are in ascending order.
Cube sampled(const Cube& cube, std::span<const int> layers);
/// Moves of that smaller cube as moves of the whole. A block takes in the layers between its own.
Moves unsampled(Moves moves, std::span<const int> layers);

}  // namespace sixfold::rubik::big
