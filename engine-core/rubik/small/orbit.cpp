#include "engine-core/rubik/small/orbit.hpp"

namespace sixfold::rubik::small {

Orbit inverted(const Orbit& orbit) {
  Orbit result{};
  for (int slot = 0; slot < orbit_size; ++slot) result[orbit[slot]] = slot;
  return result;
}

bool is_odd_order(const Orbit& orbit, int sides) {
  std::array<int, orbit_size> order{};
  int count = 0;
  for (int slot = 0; slot < orbit_size; slot += sides) order[count++] = orbit[slot];
  return is_odd(std::span(order).first(count));
}

int rank_of_eight(const Orbit& orbit, int sides) {
  Ranker ranker;
  int rank = 0;
  for (int place = 0, slot = 0; place < 7; ++place, slot += sides) {
    rank = rank * (8 - place) + ranker.next(sides == 2 ? orbit[slot] / 2 : orbit[slot] / 3);
  }
  return rank;
}

Layout Layout::corners(int size) {
  Layout layout(size);
  for (int slot = 0; slot < orbit_size; ++slot) {
    layout.stickers_[slot] = {corner_stickers(size, slot / 3)[slot % 3]};
  }
  return layout;
}

Layout Layout::edges(int size) {
  Layout layout(size);
  for (int slot = 0; slot < orbit_size; ++slot) {
    const auto [first, second] = wing_stickers(size, 1, slot);
    // A reflection takes a wing's first sticker to another wing's second.
    layout.stickers_[slot] = size == 3 ? std::vector{first} : std::vector{first, second};
  }
  return layout;
}

Layout Layout::centres() {
  Layout layout(4);
  for (int slot = 0; slot < orbit_size; ++slot) {
    const auto face = static_cast<Face>(slot / 8 + 3 * (slot / 4 % 2));
    layout.stickers_[slot] = {sticker_at(4, face, 1 + slot / 2 % 2, 1 + slot % 2)};
  }
  return layout;
}

Orbit Layout::follow(const std::function<int(int)>& image) const {
  Orbit result{};
  for (int from = 0; from < orbit_size; ++from) {
    const int reached = image(sticker(from));
    for (int to = 0; to < orbit_size; ++to) {
      if (std::ranges::count(stickers_[to], reached) != 0) result[to] = from;
    }
  }
  return result;
}

Orbit Layout::of(Move move) const {
  return follow([&](int from) { return moved(size_, from, move); });
}

Orbit Layout::mirror() const {
  return follow([&](int from) {
    Place place = place_of(size_, from);
    place.x = size_ - 1 - place.x;
    if (place.face == Face::r || place.face == Face::l) place.face = opposite(place.face);
    return sticker_at(size_, place);
  });
}

std::vector<Orbit> Layout::symmetries(Axis axis) const {
  const Orbit quarter = of(block_move(axis, 0, size_ - 1, 1));
  const Orbit upset = of(block_move(axis == Axis::x ? Axis::y : Axis::x, 0, size_ - 1, 2));
  std::vector<Orbit> group{then(upset, upset)};
  for (const Orbit& generator : {quarter, then(quarter, quarter), upset, mirror()}) {
    for (const Orbit& known : std::vector(group)) group.push_back(then(known, generator));
  }
  return group;
}

Cube cycled(Cube cube, int times) {
  using enum Face;
  constexpr std::array image{f, u, r, b, d, l};
  const int size = cube.size();
  for (int done = 0; done < times; ++done) {
    const Cube before = cube;
    for (int sticker = 0; sticker < 6 * size * size; ++sticker) {
      const auto [x, y, z, face] = place_of(size, sticker);
      cube.paint(sticker_at(size, {z, x, y, image[std::to_underlying(face)]}),
                 image[std::to_underlying(before[sticker])]);
    }
  }
  return cube;
}

Moves uncycled(Moves moves, int times) {
  for (Move& move : moves) {
    for (int done = 0; done < times; ++done) {
      // Quarter turns about y go against the right-hand rule, and the others with it.
      if (move.axis != Axis::x) move = inverse(move);
      move.axis = move.axis == Axis::x ? Axis::z : move.axis == Axis::y ? Axis::x : Axis::y;
    }
  }
  return moves;
}

}  // namespace sixfold::rubik::small
