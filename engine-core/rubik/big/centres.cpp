#include "sixfold/rubik/big/centres.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <map>

#include "sixfold/rubik/big/parity.hpp"
#include "sixfold/rubik/big/tracks.hpp"

namespace sixfold::rubik::big {
namespace {

/// Wider blocks rarely pay, and take long to weigh.
constexpr int widest_block = 4;
/// Odd wings at one depth weigh as much as this many misplaced centres.
int env(const char*n,int d){auto p=getenv(n);return p?atoi(p):d;}
const int odd_faults = env("ODD",6), W=env("W",1), B=env("B",0), CONJ=env("CONJ",2), H=env("H",0);

std::vector<int> centre_stickers(int size) {
  std::vector<int> stickers;
  for (int sticker = 0; sticker < 6 * size * size; ++sticker) {
    const auto inside = [&](int line) { return line > 0 && line < size - 1; };
    if (inside(sticker % size) && inside(sticker / size % size)) stickers.push_back(sticker);
  }
  return stickers;
}

/// The slices and outer blocks that leave the middles of an odd cube alone.
Moves inner_turns(int size) {
  Moves turns;
  for (int number = 0; number < 6; ++number) {
    const auto face = static_cast<Face>(number);
    for (int depth = 1; depth < size / 2; ++depth) {
      for (int quarters = 1; quarters < 4; ++quarters) {
        turns.push_back(face_move(size, face, quarters, depth, depth));
        if (depth < widest_block) turns.push_back(face_move(size, face, quarters, 0, depth));
      }
    }
  }
  return turns;
}

/// The table has an entry for each centre sticker and the face that it might go to, and then one
/// for a change of parity at each depth.
class Table {
 public:
  explicit Table(int size) : size_(size), stickers_(centre_stickers(size)) {
    for (int sticker = 0; sticker < 6 * size * size; ++sticker) {
      faces_.push_back(static_cast<std::uint8_t>(sticker / (size * size)));
    }
    for (const int sticker : stickers_) {
      for (const int next : {sticker + 1, sticker + size}) {
        if (B && std::ranges::binary_search(stickers_, next)) bonds_.emplace_back(sticker, next);
      }
    }
  }

  [[nodiscard]] int size() const { return parity_entry(size_ / 2) + static_cast<int>(links_.size()); }

  [[nodiscard]] Macro macro(const Tracks& tracks, Moves moves) {
    Macro macro{std::move(moves)};
    for (int index = 0; index < std::ssize(stickers_); ++index) {
      const int face = faces_[tracks.follow(stickers_[index], macro.moves)];
      if (face == faces_[stickers_[index]]) continue;
      macro.terms.push_back(static_cast<std::uint16_t>(6 * index + face));
    }
    const Moves undone = inverse(macro.moves);
    const auto parted = [&](Bond bond, const Moves& way) -> std::optional<Bond> {
      const Bond image = std::minmax({tracks.follow(bond.first, way), tracks.follow(bond.second, way)});
      if (std::ranges::binary_search(bonds_, image)) return std::nullopt;
      return image;
    };
    for (const Bond& bond : bonds_) {
      if (parted(bond, macro.moves)) macro.terms.push_back(link_entry(bond, -B));
      if (const auto source = parted(bond, undone)) macro.terms.push_back(link_entry(*source, B));
    }
    for (const Move move : macro.moves) macro.toggles ^= toggled_depths(size_, move);
    for (int depth = 1; depth < size_ / 2; ++depth) {
      if ((macro.toggles >> depth & 1) == 0) continue;
      macro.terms.push_back(static_cast<std::uint16_t>(parity_entry(depth)));
    }
    return macro;
  }

  Verdict operator()(const Skeleton& skeleton, std::span<std::int8_t> table) const {
    Verdict verdict{odd_faults * std::popcount(skeleton.odd), skeleton.odd};
    auto entries = table.begin();
    for (const int sticker : stickers_) {
      const int colour = std::to_underlying(skeleton.cube[sticker]);
      const bool home = colour == faces_[sticker];
      std::fill_n(entries, 6, home ? -W : 0);
      entries[colour] = home ? 0 : W;
      entries += 6;
      verdict.add(colour, false);
      verdict.faults += home ? 0 : W;
    }
    const Face* const colours = skeleton.cube.stickers().data();
    for (const auto& [a, b] : bonds_) verdict.faults += colours[a] == colours[b] ? 0 : B;
    entries = table.begin() + parity_entry(size_ / 2);
    for (const Link link : links_) {
      *entries++ = static_cast<std::int8_t>(link.weight * (colours[link.a] == colours[link.b]));
    }
    for (int depth = 1; depth < size_ / 2; ++depth) {
      table[parity_entry(depth)] = (skeleton.odd >> depth & 1) != 0 ? odd_faults : -odd_faults;
    }
    return verdict;
  }

 private:
  using Bond = std::pair<int, int>;
  struct Link { int a; int b; int weight; };

  std::uint16_t link_entry(Bond bond, int weight) {
    const auto [entry, is_new] = entries_.try_emplace(bond, size());
    if (is_new) links_.push_back({bond.first, bond.second, weight});
    return static_cast<std::uint16_t>(entry->second);
  }

  [[nodiscard]] int parity_entry(int depth) const {
    return 6 * static_cast<int>(stickers_.size()) + depth;
  }

  int size_;
  std::vector<int> stickers_;
  std::vector<std::uint8_t> faces_;
  std::vector<Bond> bonds_;
  std::vector<Link> links_;
  std::map<Bond, int> entries_;
};

/// The macros are single turns, and face turns made while a slice or block is out of place.
Goal centre_goal(int size, Pulse& pulse) {
  Table table(size);
  const Tracks tracks(size);
  const Moves faces = face_turns(size);
  Goal goal{};
  for (const Move face : faces) goal.macros.push_back({{face}});
  for (const Move turn : inner_turns(size)) {
    if (!pulse.beat(faces.size() * table.size())) break;
    goal.macros.push_back(table.macro(tracks, {turn}));
    for (const Move face : faces) {
      if (face.axis == turn.axis || CONJ < (turn.first==turn.last?1:2)) continue;
      goal.macros.push_back(table.macro(tracks, {turn, face, inverse(turn)}));
    }
  }
  goal.table_size = table.size();
  goal.judge = std::move(table);
  return goal;
}

std::vector<Family> families_of(const Cube& cube) {
  const int size = cube.size();
  std::vector<Family> families;
  for (const auto [down, along] : centre_orbits(size)) {
    if (along < down) continue;
    const Kind kind = along == down           ? Kind::diagonal
                      : 2 * along + 1 == size ? Kind::cross
                                              : Kind::oblique;
    Family& family = families.emplace_back(kind, family_layers(size, down, along));
    for (int slot = 0; slot < catalogue_of(kind).slot_count; ++slot) {
      const int sticker = slot < orbit_size ? orbit_sticker(size, slot, down, along)
                                            : orbit_sticker(size, slot - orbit_size, along, down);
      family.shown[slot] = std::to_underlying(cube[sticker]);
      family.wanted[slot] = std::to_underlying(place_of(size, sticker).face);
    }
  }
  return families;
}

int agreement(const Cube& cube, std::span<const int> stickers, const Scheme& scheme) {
  const int area = cube.size() * cube.size();
  return static_cast<int>(std::ranges::count_if(
      stickers, [&](int sticker) { return cube[sticker] == scheme[sticker / area]; }));
}

}  // namespace

Scheme scheme_for(const Cube& cube) {
  const int size = cube.size();
  const std::vector<int> stickers =
      size % 2 == 0 ? centre_stickers(size)
                    : std::vector{middle_sticker(size, Face::u), middle_sticker(size, Face::r)};
  Scheme best = scheme_of(0);
  for (int slot = 1; slot < orbit_size; ++slot) {
    const Scheme scheme = scheme_of(slot);
    if (agreement(cube, stickers, scheme) > agreement(cube, stickers, best)) best = scheme;
  }
  return best;
}

Moves solve_centres(const Cube& cube, const StagePlan& plan, Pulse& pulse) {
  const int size = cube.size();
  const std::vector<int> stickers = centre_stickers(size);
  if (agreement(cube, stickers, scheme_of(0)) == std::ssize(stickers)) return {};
  const auto skeletons =
      find_skeletons({{}, cube, odd_depths(cube)}, centre_goal(size, pulse), plan.skeleton, pulse);
  return best_completion(skeletons, families_of, plan.rounds, pulse);
}

}  // namespace sixfold::rubik::big
