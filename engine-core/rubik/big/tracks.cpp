#include "engine-core/rubik/big/tracks.hpp"

#include "engine-core/rubik/geometry.hpp"

namespace sixfold::rubik::big {

Tracks::Tracks(int size) {
  for (int sticker = 0; sticker < 6 * size * size; ++sticker) {
    auto& by_axis = tracks_.emplace_back();
    for (const Axis axis : axes) {
      auto& track = by_axis[std::to_underlying(axis)];
      Place place = place_of(size, sticker);
      track[0] = static_cast<std::uint16_t>(coordinate(place, axis));
      for (int quarters = 1; quarters < 4; ++quarters) {
        place = turned(size, place, axis);
        track[quarters] = static_cast<std::uint16_t>(sticker_at(size, place));
      }
    }
  }
}

Moves face_turns(int size) {
  Moves turns;
  for (int face = 0; face < 6; ++face) {
    for (int quarters = 1; quarters < 4; ++quarters) {
      turns.push_back(face_move(size, static_cast<Face>(face), quarters));
    }
  }
  return turns;
}

void join(Moves& moves, Move move) {
  for (auto end = moves.end(); end != moves.begin() && end[-1].axis == move.axis; --end) {
    Move& earlier = end[-1];
    if (earlier.first != move.first || earlier.last != move.last) continue;
    earlier.quarters = (earlier.quarters + move.quarters) & 3;
    if (earlier.quarters == 0) moves.erase(end - 1);
    return;
  }
  moves.push_back(move);
}

void join(Moves& moves, std::span<const Move> more) {
  for (const Move move : more) join(moves, move);
}

Moves conjugate(const Moves& setup, const Moves& core) {
  Moves moves = setup;
  join(moves, core);
  join(moves, inverse(setup));
  return moves;
}

Cube sampled(const Cube& cube, std::span<const int> layers) {
  Cube sample(static_cast<int>(layers.size()));
  for (int sticker = 0; sticker < std::ssize(sample.stickers()); ++sticker) {
    const auto [x, y, z, face] = place_of(sample.size(), sticker);
    sample.paint(sticker, cube[sticker_at(cube.size(), {layers[x], layers[y], layers[z], face})]);
  }
  return sample;
}

Moves unsampled(Moves moves, std::span<const int> layers) {
  for (Move& move : moves) {
    move = block_move(move.axis, layers[move.first], layers[move.last], move.quarters);
  }
  return moves;
}

}  // namespace sixfold::rubik::big
