#include "engine-core/rubik/big/pairing.hpp"

#include <algorithm>

#include "engine-core/rubik/big/tracks.hpp"
#include "engine-core/rubik/pieces.hpp"

namespace sixfold::rubik::big {
namespace {

/// A wing's mate is its neighbour towards the middle of its edge. The table has an entry for each
/// wing and each mate that it might get.
class PairingTable {
 public:
  explicit PairingTable(int size) {
    for (int slot = 0; slot < orbit_size; ++slot) {
      wings_[slot] = wing_stickers(size, 1, slot);
      mates_[slot] = wing_stickers(size, 2, slot);
    }
  }

  [[nodiscard]] Macro macro(const Tracks& tracks, Moves moves) const {
    Macro macro{std::move(moves)};
    const Moves undone = inverse(macro.moves);
    for (int slot = 0; slot < orbit_size; ++slot) {
      const int end = slot_of(wings_, tracks.follow(wings_[slot][0], macro.moves));
      const int mate = slot_of(mates_, tracks.follow(mates_[end][0], undone));
      if (mate != slot) macro.terms.push_back(static_cast<std::uint16_t>(slot * orbit_size + mate));
    }
    return macro;
  }

  Evaluation operator()(const Skeleton& skeleton, std::span<std::int8_t> table) const {
    const auto colours = [&](std::array<int, 2> stickers) {
      return 6 * std::to_underlying(skeleton.cube[stickers[0]]) +
             std::to_underlying(skeleton.cube[stickers[1]]);
    };
    std::array<int, 36> slot_showing{};
    for (int slot = 0; slot < orbit_size; ++slot) slot_showing[colours(mates_[slot])] = slot;
    Evaluation evaluation{};
    for (int slot = 0; slot < orbit_size; ++slot) {
      const int mate = slot_showing[colours(wings_[slot])];
      std::fill_n(&table[slot * orbit_size], orbit_size, mate == slot ? -1 : 0);
      ++table[slot * orbit_size + mate];
      evaluation.add(mate, mate == slot ? 0 : 1);
    }
    // The last move is part of the state, since the next macro may cancel it.
    if (!skeleton.moves.empty()) evaluation.add(skeleton.moves.back().first, 0);
    return evaluation;
  }

 private:
  using Stickers = std::array<std::array<int, 2>, orbit_size>;

  static int slot_of(const Stickers& stickers, int first) {
    const auto found = std::ranges::find(stickers, first, [](auto pair) { return pair[0]; });
    return static_cast<int>(found - stickers.begin());
  }

  Stickers wings_{};
  Stickers mates_{};
};

/// Face turns that exchange edges with the slices about `axis`, and turn no face that they cross.
std::vector<Moves> exchanges(const Moves& faces, Axis axis) {
  std::vector<Moves> found;
  for (const bool crossed : {false, true}) {
    for (const Move side : faces) {
      for (const Move other : faces) {
        if (side.axis == axis || other.axis == side.axis || (other.axis != axis) != crossed)
          continue;
        if (!crossed && side.quarters == 2) continue;
        found.push_back({side, other, inverse(side)});
        if (crossed) found.back().push_back(inverse(other));
      }
    }
  }
  return found;
}

/// The ways to turn one or both slices about an axis, each with its face or without.
std::vector<Moves> offsets(int size, Axis axis) {
  std::vector<Moves> found{{}};
  for (const auto& [slice, face] : {std::pair{1, 0}, std::pair{size - 2, size - 1}}) {
    for (const Moves& earlier : std::vector(found)) {
      for (int quarters = 1; quarters < 4; ++quarters) {
        for (const int edge : {slice, face}) {
          found.push_back(earlier);
          found.back().push_back(
              block_move(axis, std::min(slice, edge), std::max(slice, edge), quarters));
        }
      }
    }
  }
  found.erase(found.begin());
  return found;
}

Goal build_goal(int size) {
  const PairingTable table(size);
  const Tracks tracks(size);
  const Moves faces = face_turns(size);
  Goal goal{{}, orbit_size * orbit_size, table};
  for (const Move face : faces) goal.macros.push_back({{face}});
  for (const Axis axis : axes) {
    const std::vector<Moves> cores = exchanges(faces, axis);
    for (const Moves& offset : offsets(size, axis)) {
      std::vector<Macro> macros;
      for (const Moves& core : cores) {
        Macro macro = table.macro(tracks, conjugate(offset, core));
        if (!macro.terms.empty()) macros.push_back(std::move(macro));
      }
      std::ranges::stable_sort(macros, {}, [](const Macro& macro) {
        return std::pair{macro.moves.size(), macro.terms.size()};
      });
      goal.macros.insert(goal.macros.end(), macros.begin(), macros.end());
    }
  }
  return goal;
}

}  // namespace

const Goal& pairing_goal(int size) {
  if (size == 4) {
    static const Goal even = build_goal(4);
    return even;
  }
  static const Goal odd = build_goal(5);
  return odd;
}

}  // namespace sixfold::rubik::big
