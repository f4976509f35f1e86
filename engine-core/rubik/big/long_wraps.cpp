#include "engine-core/rubik/big/long_wraps.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <ranges>

#include "engine-core/rubik/big/tracks.hpp"
#include "engine-core/rubik/geometry.hpp"

namespace sixfold::rubik::big {
namespace {

/// In centres. A wrap for one family gains as much.
constexpr int least_gain = 5;
/// Each wrap makes new stretches, so only a few are taken before the next look.
constexpr std::size_t wraps_per_pass = 3;

/// A slice around the moves from `begin` to before `end`.
struct LongWrap {
  Move slice;
  int gain;
  int begin;
  int end;
  std::uint32_t depths;  ///< A bit for that of each slice that it crosses.
};

/// A slice that crosses a wrap's, and what their commutator gains.
struct Crossing {
  int index;
  int depth;
  int gain;
};

struct StickerHop {
  std::uint16_t from;
  std::uint16_t to;
};
using StickerHops = std::array<StickerHop, 6>;

/// The best wrap that ends with the last of these crossings. Their gains add up as long as their
/// depths differ, since each is then in a family of its own.
LongWrap best_wrap(Move slice, const std::vector<Crossing>& crossings) {
  LongWrap wrap{.slice = slice, .end = crossings.back().index + 1};
  LongWrap best = wrap;
  for (const auto [index, depth, gain] : std::views::reverse(crossings)) {
    if ((wrap.depths >> depth & 1) != 0) break;
    wrap.gain += gain;
    wrap.begin = index;
    wrap.depths |= 1U << depth;
    if (wrap.gain > best.gain) best = wrap;
  }
  return best;
}

class LongWrapper {
 public:
  explicit LongWrapper(Cube start) : size_(start.size()), start_(std::move(start)) {
    for (const Axis axis : axes) {
      for (int layer = 1; layer < size_ - 1; ++layer) {
        for (int quarters = 1; quarters < 4; ++quarters) {
          slices_.push_back(layer_move(axis, layer, quarters));
        }
      }
    }
    const Tracks tracks(size_);
    for (const Move anchor : slices_) {
      for (const Move slice : slices_) hops_.push_back(hops_of(tracks, anchor, slice));
    }
  }

  /// Inserts some of the best wraps. False if none gains enough.
  bool improve(Moves& moves) const {
    std::vector<LongWrap> taken;
    for (const LongWrap& wrap : best_wraps(moves)) {
      const auto clashes = [&](const LongWrap& other) { return clash(wrap, other); };
      if (taken.size() < wraps_per_pass && std::ranges::none_of(taken, clashes)) {
        taken.push_back(wrap);
      }
    }
    std::ranges::sort(taken, std::greater{}, &LongWrap::begin);
    for (const LongWrap& wrap : taken) {
      moves.insert(moves.begin() + wrap.end, inverse(wrap.slice));
      moves.insert(moves.begin() + wrap.begin, wrap.slice);
    }
    join(moves, std::exchange(moves, {}));
    return !taken.empty();
  }

 private:
  /// 0 for a face or a block.
  [[nodiscard]] int depth_of(Move move) const {
    return move.first == move.last ? std::min<int>(move.first, size_ - 1 - move.first) : 0;
  }

  /// Whether they share a move or a family.
  [[nodiscard]] bool clash(const LongWrap& a, const LongWrap& b) const {
    const int own = depth_of(a.slice);
    const int other = depth_of(b.slice);
    return (a.begin < b.end && b.begin < a.end) || (own == other && (a.depths & b.depths) != 0) ||
           (a.depths >> other & b.depths >> own & 1) != 0;
  }

  /// What wrapping `anchor` in `slice` changes, as if it were done just before the plain anchor.
  [[nodiscard]] StickerHops hops_of(const Tracks& tracks, Move anchor, Move slice) const {
    StickerHops hops{};
    if (anchor.axis == slice.axis) return hops;
    const std::array commutator{slice, anchor, inverse(slice), inverse(anchor)};
    auto next = hops.begin();
    for (int face = 0; face < 6; ++face) {
      const Move outer = face_move(size_, static_cast<Face>(face), 1);
      if (outer.axis == anchor.axis || outer.axis == slice.axis) continue;
      std::array<int, 3> at{};  // By axis.
      for (const Move move : {outer, anchor, slice}) at[std::to_underlying(move.axis)] = move.first;
      const int crossing = sticker_at(size_, {at[2], at[1], at[0], static_cast<Face>(face)});
      for (const int from : {crossing, moved(size_, crossing, inverse(slice)),
                             moved(size_, crossing, inverse(anchor))}) {
        if (std::ranges::contains(hops.begin(), next, from, &StickerHop::from)) continue;
        *next++ = {static_cast<std::uint16_t>(from),
                   static_cast<std::uint16_t>(tracks.follow(from, commutator))};
      }
    }
    return hops;
  }

  /// Those with the greatest gain, if that is enough.
  [[nodiscard]] std::vector<LongWrap> best_wraps(const Moves& moves) const {
    std::vector<LongWrap> wraps;
    int most = least_gain;
    std::vector<std::vector<Crossing>> stretches(slices_.size());
    Cube shown = start_;
    Cube wanted(size_);
    wanted.apply(inverse(moves));
    for (int index = 0; index < std::ssize(moves); ++index) {
      const Move move = moves[index];
      const int depth = depth_of(move);
      const std::size_t anchor = std::ranges::find(slices_, move) - slices_.begin();
      for (std::size_t slice = 0; slice < slices_.size(); ++slice) {
        if (slices_[slice].axis == move.axis) continue;
        // A wrap of such a move would shift wings too.
        if (depth == 0 || depth == depth_of(slices_[slice])) {
          stretches[slice].clear();
          continue;
        }
        int gain = 0;
        for (const auto [from, to] : hops_[anchor * slices_.size() + slice]) {
          gain += (shown[from] == wanted[to] ? 1 : 0) - (shown[from] == wanted[from] ? 1 : 0);
        }
        stretches[slice].push_back({index, depth, gain});
        if (gain <= 0) continue;
        const LongWrap wrap = best_wrap(slices_[slice], stretches[slice]);
        if (wrap.gain > most) wraps.clear();
        most = std::max(most, wrap.gain);
        if (wrap.gain == most) wraps.push_back(wrap);
      }
      shown.apply(move);
      wanted.apply(move);
    }
    return wraps;
  }

  int size_;
  Cube start_;
  Moves slices_;
  std::vector<StickerHops> hops_;  ///< By anchor, and then by slice.
};

}  // namespace

void insert_long_wraps(Skeleton& skeleton, ProgressMeter& meter) {
  skeleton.cube.apply(inverse(skeleton.moves));
  const LongWrapper wrapper(skeleton.cube);
  for (bool improved = true; improved && meter.report();)
    improved = wrapper.improve(skeleton.moves);
  skeleton.cube.apply(skeleton.moves);
}

}  // namespace sixfold::rubik::big
