#include "engine-core/rubik/big/catalogue.hpp"

#include <algorithm>
#include <optional>

#include "engine-core/rubik/big/tracks.hpp"

namespace sixfold::rubik::big {
namespace {

constexpr int sticker_count = 6 * model_size * model_size;

bool is_face(Move move) { return move.first == 0 || move.first == model_size - 1; }

class Builder {
 public:
  Builder(const std::vector<CentreOrbit>& orbits, std::vector<int> layers) {
    slot_of_.fill(-1);
    for (const auto [down, along] : orbits) {
      for (int slot = 0; slot < orbit_size; ++slot) {
        stickers_.push_back(orbit_sticker(model_size, slot, down, along));
        slot_of_[stickers_.back()] = catalogue_.slot_count++;
      }
    }
    for (const Axis axis : axes) {
      for (const int layer : layers) {
        for (int quarters = 1; quarters < 4; ++quarters) {
          turns_.push_back(layer_move(axis, layer, quarters));
        }
      }
    }
    catalogue_.layers = std::move(layers);
  }

  Catalogue build() && {
    for (const Move turn : turns_) {
      for (int slot = 0; slot < catalogue_.slot_count; ++slot) {
        catalogue_.turns[number(turn)][slot] =
            static_cast<std::uint8_t>(slot_of_[tracks_.follow(stickers_[slot], {&turn, 1})]);
      }
    }
    for (const Move anchor : turns_) add_wraps(anchor);
    for (auto& wraps : catalogue_.wraps) {
      std::ranges::stable_sort(wraps, {}, [](const Wrap& wrap) { return wrap.setup.size(); });
    }
    add_conjugates();
    return std::move(catalogue_);
  }

 private:
  static int number(Move turn) { return turn_number(turn.axis, turn.first, turn.quarters); }

  /// Nothing unless the moves shift some of the family's pieces, and six stickers at most in all.
  [[nodiscard]] std::optional<Hops> hops_of(const Moves& moves) const {
    Hops hops{};
    std::size_t count = 0;
    for (int slot = 0; slot < catalogue_.slot_count; ++slot) {
      const int to = slot_of_[tracks_.follow(stickers_[slot], moves)];
      if (to == slot) continue;
      if (count == hops.size()) return std::nullopt;
      hops[count++] = {static_cast<std::uint8_t>(slot), static_cast<std::uint8_t>(to)};
    }
    if (count == 0) return std::nullopt;
    std::size_t shifted = 0;
    for (int sticker = 0; sticker < sticker_count; ++sticker) {
      if (tracks_.follow(sticker, moves) != sticker && ++shifted > hops.size()) return std::nullopt;
    }
    return hops;
  }

  [[nodiscard]] Hops carried(Hops hops, Move turn) const {
    const Slots& image = catalogue_.turns[number(turn)];
    for (Hop& hop : hops) hop = {image[hop.from], image[hop.to]};
    return hops;
  }

  void add_wraps(Move anchor) {
    for (const Move slice : turns_) {
      if (is_face(slice)) continue;
      add_wrap(anchor, {slice});
      for (const Move face : turns_) {
        if (!is_face(face) || face.axis == anchor.axis || face.axis == slice.axis) continue;
        add_wrap(anchor, {face, slice, inverse(face)});
      }
    }
  }

  void add_wrap(Move anchor, const Moves& setup) {
    Moves commutator = conjugate(setup, {anchor});
    join(commutator, inverse(anchor));
    const auto hops = hops_of(commutator);
    if (!hops) return;
    catalogue_.wraps[number(anchor)].push_back({setup, *hops, carried(*hops, anchor)});
    const bool three = (*hops)[3].from == (*hops)[3].to;
    if (three && is_new(*hops)) catalogue_.cycles.push_back({commutator, *hops});
  }

  /// Notes a 3-cycle, which the hop from its lowest slot and the slot that hops there identify.
  bool is_new(const Hops& hops) {
    const auto three = std::span(hops).first(3);
    const Hop out = std::ranges::min(three, {}, &Hop::from);
    const Hop back = std::ranges::min(three, {}, &Hop::to);
    auto known = known_[(out.from * max_slots + out.to) * max_slots + back.from];
    if (known) return false;
    known = true;
    return true;
  }

  /// Breadth first, so that each 3-cycle gets the fewest moves of setup.
  void add_conjugates() {
    auto& cycles = catalogue_.cycles;
    for (std::size_t next = 0; next < cycles.size(); ++next) {
      for (const Move turn : turns_) {
        const Hops hops = carried(cycles[next].hops, turn);
        if (is_new(hops)) cycles.push_back({conjugate({inverse(turn)}, cycles[next].moves), hops});
      }
    }
  }

  Tracks tracks_{model_size};
  std::vector<int> stickers_;
  std::array<int, sticker_count> slot_of_{};
  Moves turns_;
  std::vector<bool> known_ = std::vector<bool>(std::size_t{max_slots} * max_slots * max_slots);
  Catalogue catalogue_{};
};

}  // namespace

const Catalogue& catalogue_of(Kind kind) {
  if (kind == Kind::oblique) {
    static const Catalogue oblique = Builder({{1, 2}, {2, 1}}, {0, 1, 2, 4, 5, 6}).build();
    return oblique;
  }
  if (kind == Kind::diagonal) {
    static const Catalogue diagonal = Builder({{1, 1}}, {0, 1, 5, 6}).build();
    return diagonal;
  }
  if (kind == Kind::cross) {
    static const Catalogue cross = Builder({{1, 3}}, {0, 1, 3, 5, 6}).build();
    return cross;
  }
  static const Catalogue wing = Builder({{0, 1}}, {0, 1, 5, 6}).build();
  return wing;
}

}  // namespace sixfold::rubik::big
