#include "engine-core/rubik/big/centres_goal.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <optional>

#include "engine-core/rubik/big/parity.hpp"
#include "engine-core/rubik/big/tracks.hpp"

namespace sixfold::rubik::big {
namespace {

/// Wider blocks rarely pay, and take long to weigh.
constexpr int widest_block = 4;
// A misplaced centre is one fault.
constexpr int odd_faults = 8;   ///< For each depth with odd wings.
constexpr int bond_faults = 3;  ///< For neighbours of different colours.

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

/// Two stickers, the lower first.
using Bond = std::pair<int, int>;

/// The table has an entry for each centre sticker and each face that it might go to, then one for a
/// change of parity at each depth, then one for each bond that some macro makes or breaks.
class Table {
 public:
  explicit Table(int size) : size_(size), stickers_(centre_stickers(size)) {
    for (int sticker = 0; sticker < 6 * size * size; ++sticker) {
      faces_.push_back(static_cast<std::uint8_t>(sticker / (size * size)));
    }
    if (size > max_block_building_size) return;
    for (const int sticker : stickers_) {
      for (const int next : {sticker + 1, sticker + size}) {
        if (std::ranges::binary_search(stickers_, next)) bonds_.emplace_back(sticker, next);
      }
    }
  }

  [[nodiscard]] int size() const {
    return parity_entry(size_ / 2) + static_cast<int>(changes_.size());
  }

  Macro macro(const Tracks& tracks, Moves moves) {
    Macro macro{std::move(moves)};
    const auto add = [&](int entry) { macro.terms.push_back(static_cast<std::uint16_t>(entry)); };
    for (int index = 0; index < std::ssize(stickers_); ++index) {
      const int face = faces_[tracks.follow(stickers_[index], macro.moves)];
      if (face != faces_[stickers_[index]]) add(6 * index + face);
    }
    const Moves undone = inverse(macro.moves);
    for (const Bond& bond : bonds_) {
      if (parted(tracks, bond, macro.moves)) add(change_entry(bond, -bond_faults));
      if (const auto source = parted(tracks, bond, undone)) add(change_entry(*source, bond_faults));
    }
    for (const Move move : macro.moves) macro.toggles ^= toggled_depths(size_, move);
    for (int depth = 1; depth < size_ / 2; ++depth) {
      if ((macro.toggles >> depth & 1) != 0) add(parity_entry(depth));
    }
    return macro;
  }

  Evaluation operator()(const Skeleton& skeleton, std::span<std::int8_t> table) const {
    const std::span<const Face> colours = skeleton.cube.stickers();
    Evaluation evaluation{odd_faults * std::popcount(skeleton.odd),
                          std::uint64_t{skeleton.odd} << 32};
    auto entries = table.begin();
    for (const int sticker : stickers_) {
      const int colour = std::to_underlying(colours[sticker]);
      const bool home = colour == faces_[sticker];
      std::fill_n(entries, 6, home ? -1 : 0);
      ++entries[colour];
      entries += 6;
      evaluation.add(colour, home ? 0 : 1);
    }
    for (int depth = 0; depth < size_ / 2; ++depth) {
      *entries++ = (skeleton.odd >> depth & 1) != 0 ? odd_faults : -odd_faults;
    }
    for (const auto& [bond, mended] : changes_) {
      *entries++ = static_cast<std::int8_t>(mended * (colours[bond.first] == colours[bond.second]));
    }
    for (const auto& [a, b] : bonds_)
      evaluation.faults += colours[a] == colours[b] ? 0 : bond_faults;
    return evaluation;
  }

 private:
  struct Change {
    Bond bond;
    int mended;  ///< If its stickers have one colour.
  };

  /// Where the moves take two neighbours, unless they stay neighbours.
  [[nodiscard]] std::optional<Bond> parted(const Tracks& tracks, Bond bond,
                                           const Moves& moves) const {
    const Bond image =
        std::minmax({tracks.follow(bond.first, moves), tracks.follow(bond.second, moves)});
    if (std::ranges::binary_search(bonds_, image)) return std::nullopt;
    return image;
  }

  [[nodiscard]] int parity_entry(int depth) const {
    return 6 * static_cast<int>(stickers_.size()) + depth;
  }

  int change_entry(Bond bond, int mended) {
    const auto [entry, is_new] = change_entries_.try_emplace(bond, size());
    if (is_new) changes_.push_back({bond, mended});
    return entry->second;
  }

  int size_;
  std::vector<int> stickers_;
  std::vector<std::uint8_t> faces_;  ///< By sticker.
  std::vector<Bond> bonds_;          ///< The neighbours, in ascending order.
  std::vector<Change> changes_;
  std::map<Bond, int> change_entries_;
};

}  // namespace

std::vector<int> centre_stickers(int size) {
  std::vector<int> stickers;
  for (int sticker = 0; sticker < 6 * size * size; ++sticker) {
    const auto inside = [&](int line) { return line > 0 && line < size - 1; };
    if (inside(sticker % size) && inside(sticker / size % size)) stickers.push_back(sticker);
  }
  return stickers;
}

Goal centres_goal(int size, ProgressMeter& meter) {
  Table table(size);
  const Tracks tracks(size);
  const Moves faces = face_turns(size);
  std::vector<Macro> macros;
  for (const Move face : faces) macros.push_back({{face}});
  for (const Move turn : inner_turns(size)) {
    if (!meter.tick(faces.size() * table.size())) break;
    macros.push_back(table.macro(tracks, {turn}));
    for (const Move face : faces) {
      if (face.axis != turn.axis)
        macros.push_back(table.macro(tracks, {turn, face, inverse(turn)}));
    }
  }
  const int table_size = table.size();
  return {std::move(macros), table_size, std::move(table)};
}

}  // namespace sixfold::rubik::big
