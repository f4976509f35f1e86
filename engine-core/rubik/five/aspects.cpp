#include "engine-core/rubik/five/aspects.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace sixfold::rubik::five {
namespace {

using small::Orbit;
using Value = Coordinate::Value;
using Four = std::array<std::uint8_t, 4>;

/// The edges of the U and D layers come first.
constexpr int layer_edges = 8;

/// In lexicographic order.
constexpr auto all_orders = [] {
  std::array<Four, orders_of_four> orders{};
  Four order{0, 1, 2, 3};
  for (Four& next : orders) {
    next = order;
    std::ranges::next_permutation(order);
  }
  return orders;
}();

/// The number of the order that four distinct values are in.
constexpr int order_of(const Four& values) {
  int rank = 0;
  for (int index = 0; index < 4; ++index) {
    rank *= 4 - index;
    for (int later = index + 1; later < 4; ++later) rank += values[later] < values[index] ? 1 : 0;
  }
  return rank;
}

Value image_of(Value set, const Orbit& image) {
  Value result = 0;
  for (; set != 0; set &= set - 1) result |= 1U << image[std::countr_zero(set)];
  return result;
}

/// Numbers the sets of four in ascending order of their bits.
Value rank_of_four(Value set) {
  Value rank = 0;
  for (int member = 1; set != 0; set &= set - 1, ++member) {
    int choices = 1;
    for (int step = 0; step < member; ++step) {
      choices = choices * (std::countr_zero(set) - step) / (step + 1);
    }
    rank += choices;
  }
  return rank;
}

Value number_of(const Four& places) {
  Value set = 0;
  for (const int place : places) set |= 1U << place;
  return rank_of_four(set) * orders_of_four + order_of(places);
}

std::vector<int> stickers_of(Strand strand) {
  std::vector<int> stickers;
  for (int slot = strand.side; slot < orbit_size; slot += 2) {
    stickers.push_back(orbit_sticker(size, slot, 0, strand.depth));
  }
  return stickers;
}

/// The even slots of a depth, and then the odd ones.
std::vector<int> edge_ring(int depth) {
  std::vector<int> stickers = stickers_of({depth, 0});
  std::ranges::copy(stickers_of({depth, 1}), std::back_inserter(stickers));
  return stickers;
}

/// In the order of `edge_ring`.
Value odd_wings(const Reading& reading, int depth) {
  Value set = 0;
  for (int slot = 0; slot < orbit_size; ++slot) {
    const unsigned home = reading.wings[depth][slot];
    set |= ((home ^ reading.chosen >> home / 2) & 1) << (slot % 2 * edge_count + slot / 2);
  }
  return set;
}

int edge_in(const Reading& reading, Strand strand, int place) {
  return reading.wings[strand.depth][2 * place + strand.side] / 2;
}

}  // namespace

constexpr std::array<std::array<std::uint8_t, orders_of_four>, orders_of_four> relative_orders =
    [] {
      std::array<std::array<std::uint8_t, orders_of_four>, orders_of_four> table{};
      for (int first = 0; first < orders_of_four; ++first) {
        for (int second = 0; second < orders_of_four; ++second) {
          Four renamed{};
          for (int piece = 0; piece < 4; ++piece) {
            renamed[all_orders[first][piece]] = all_orders[second][piece];
          }
          table[first][second] = static_cast<std::uint8_t>(order_of(renamed));
        }
      }
      return table;
    }();

std::vector<Orbit> Aspects::images(const std::vector<int>& stickers) const {
  std::vector<Orbit> images;
  for (const Move move : moves_) {
    Orbit& image = images.emplace_back();
    std::ranges::transform(stickers, image.begin(), [&](int sticker) {
      return std::ranges::find(stickers, moved(size, sticker, move)) - stickers.begin();
    });
  }
  return images;
}

Coordinate Aspects::centres(CentreOrbit orbit, const std::vector<Face>& faces,
                            const std::vector<Face>& colours) const {
  std::vector<int> stickers;
  for (int slot = 0; slot < orbit_size; ++slot) {
    if (std::ranges::contains(faces, slot_faces(slot)[0])) {
      stickers.push_back(orbit_sticker(size, slot, orbit.down, orbit.along));
    }
  }
  const auto read = [stickers, colours](const Reading& reading) {
    Value set = 0;
    for (int slot = 0; slot < std::ssize(stickers); ++slot) {
      if (std::ranges::contains(colours, reading.cube[stickers[slot]])) set |= 1U << slot;
    }
    return set;
  };
  const auto slots = static_cast<int>(stickers.size());
  const auto members = static_cast<int>(4 * colours.size());
  const auto action = [to = images(stickers)](Value set, int move) {
    return image_of(set, to[move]);
  };
  if (members > 4) return Coordinate::subsets(slots, members, move_count(), action, read);
  const std::vector<Value> sets = all_subsets(slots, members);
  return Coordinate::tabulated(
      static_cast<int>(sets.size()), move_count(),
      [&](Value rank, int move) { return rank_of_four(action(sets[rank], move)); },
      [read](const Reading& reading) { return rank_of_four(read(reading)); });
}

Coordinate Aspects::wing_parity() const {
  const auto action = [to = images(edge_ring(wing_depth))](Value odd, int move) {
    return odd ^ (small::is_odd_order(to[move], 1) ? 1 : 0);
  };
  return Coordinate::tabulated(2, move_count(), action, [](const Reading& reading) -> Value {
    return small::is_odd_order(reading.wings[wing_depth], 1) ? 1 : 0;
  });
}

Coordinate Aspects::wing_orientation() const {
  return Coordinate::subsets(
      orbit_size, edge_count, move_count(),
      [to = images(edge_ring(wing_depth))](Value set, int move) { return image_of(set, to[move]); },
      [](const Reading& reading) { return odd_wings(reading, wing_depth); });
}

Coordinate Aspects::flips() const {
  constexpr Value evens = (1 << edge_count) - 1;
  return Coordinate::tabulated(
      evens + 1, move_count(),
      [to = images(edge_ring(middle_depth))](Value set, int move) {
        return image_of(set | (set ^ evens) << edge_count, to[move]) & evens;
      },
      [](const Reading& reading) { return odd_wings(reading, middle_depth) & evens; });
}

Coordinate Aspects::places(Strand strand) const {
  std::vector<Four> all;
  for (Value set : all_subsets(edge_count, 4)) {
    Four sorted{};
    for (int index = 0; index < 4; ++index, set &= set - 1) sorted[index] = std::countr_zero(set);
    for (Four places : all_orders) {
      for (std::uint8_t& place : places) place = sorted[place];
      all.push_back(places);
    }
  }
  const auto action = [&all, to = images(stickers_of(strand))](Value value, int move) {
    Four places = all[value];
    for (std::uint8_t& place : places) place = to[move][place];
    return number_of(places);
  };
  const auto read = [strand](const Reading& reading) {
    Four places{};
    for (int place = 0; place < edge_count; ++place) {
      const unsigned edge = 1U << edge_in(reading, strand, place);
      if ((reading.chosen & edge) != 0) places[std::popcount(reading.chosen & (edge - 1))] = place;
    }
    return number_of(places);
  };
  return Coordinate::tabulated(static_cast<int>(all.size()), move_count(), action, read);
}

Coordinate Aspects::pairing(Strand first, Strand second) const {
  std::vector<Orbit> all(small::orders_of_eight);
  Orbit order{};
  std::iota(order.begin(), order.end(), 0);
  for (Orbit& next : all) {
    next = order;
    std::next_permutation(order.begin(), order.begin() + layer_edges);
  }
  const auto rank = [](const Orbit& mates) {
    small::Ranker ranker;
    Value result = 0;
    for (int place = 0; place < layer_edges; ++place) {
      result = result * (layer_edges - place) + ranker.next(mates[place]);
    }
    return result;
  };
  const auto action = [&, from = images(stickers_of(first)), to = images(stickers_of(second))](
                          Value value, int move) {
    Orbit mates{};
    for (int place = 0; place < layer_edges; ++place) {
      mates[from[move][place]] = to[move][all[value][place]];
    }
    return rank(mates);
  };
  const auto read = [=](const Reading& reading) {
    Orbit places{};
    Orbit mates{};
    for (int place = 0; place < layer_edges; ++place)
      places[edge_in(reading, second, place)] = place;
    for (int place = 0; place < layer_edges; ++place) {
      mates[place] = places[edge_in(reading, first, place)];
    }
    return rank(mates);
  };
  return Coordinate::tabulated(small::orders_of_eight, move_count(), action, read);
}

}  // namespace sixfold::rubik::five
