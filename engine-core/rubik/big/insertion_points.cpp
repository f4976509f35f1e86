#include "engine-core/rubik/big/insertion_points.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include "engine-core/rubik/big/tracks.hpp"

namespace sixfold::rubik::big {
namespace {

/// Neighbouring moves about one axis, which may be made in any order.
struct Run {
  Axis axis;
  int begin;
  int end;
  int family_moves;                            ///< Those that may move its pieces.
  std::array<std::uint8_t, model_size> alone;  ///< Quarter turns of each layer as a single move.
  std::array<std::uint8_t, model_size> total;  ///< With those of blocks.

  [[nodiscard]] bool turns_face() const { return alone.front() != 0 || alone.back() != 0; }
};

std::vector<Run> runs_of(const Moves& moves, const Family& family, const Catalogue& catalogue) {
  std::vector<Run> runs;
  runs.reserve(moves.size());
  std::array<bool, max_size> in_family{};
  for (const int layer : catalogue.layers) in_family[family.layers[layer]] = true;
  for (int index = 0; index < std::ssize(moves); ++index) {
    const Move move = moves[index];
    if (runs.empty() || runs.back().axis != move.axis) runs.push_back({move.axis, index});
    Run& run = runs.back();
    run.end = index + 1;
    if (move.first == move.last && !in_family[move.first]) continue;
    ++run.family_moves;
    for (const int layer : catalogue.layers) {
      if (family.layers[layer] < move.first || family.layers[layer] > move.last) continue;
      run.total[layer] = (run.total[layer] + move.quarters) & 3;
      if (move.first == move.last) run.alone[layer] = move.quarters;
    }
  }
  return runs;
}

struct Overlap {
  int saved;
  int last_run;
};

/// How a wrap of a move in run `from` merges with the runs before it (`way` -1) or after it (1).
Overlap overlap(const std::vector<Run>& runs, int from, int way, const Moves& setup) {
  Overlap result{0, from};
  for (const Move move : setup) {
    const int next = result.last_run + way;
    if (next < 0 || next >= std::ssize(runs)) break;
    const Run& run = runs[next];
    if (run.axis != move.axis || run.alone[move.first] == 0) break;
    const bool cancels = ((run.alone[move.first] - way * move.quarters) & 3) == 0;
    result = {result.saved + (cancels ? 2 : 1), next};
    if (!cancels || run.end - run.begin > 1) break;
  }
  return result;
}

class Finder {
 public:
  Finder(const Moves& moves, const Family& family, CostLimit limit, InsertionPoints& points)
      : catalogue_(catalogue_of(family.kind)),
        runs_(runs_of(moves, family, catalogue_)),
        limit_(limit),
        openings_(points) {}

  /// Goes backwards, so as to know where the rest of the sequence takes each slot.
  void find() {
    std::iota(to_end_.begin(), to_end_.end(), 0);
    for (int index = static_cast<int>(runs_.size()) - 1; index >= 0; --index) {
      const Run& run = runs_[index];
      if (run.family_moves == 0) continue;
      if (run.end - run.begin > 1) add_wraps(index, true);
      for (const int layer : catalogue_.layers) {
        if (run.total[layer] == 0) continue;
        const Slots& image = catalogue_.turns[turn_number(run.axis, layer, run.total[layer])];
        const Slots later = to_end_;
        for (int slot = 0; slot < catalogue_.slot_count; ++slot) to_end_[slot] = later[image[slot]];
      }
      add_wraps(index, false);
    }
    std::ranges::reverse(openings_.effects);
    std::ranges::reverse(openings_.sites);
  }

 private:
  /// Where a run's wraps go, and the neighbours that they may merge with.
  struct Side {
    int index;
    bool after;
    bool meets_left;
    bool meets_right;
  };

  [[nodiscard]] bool has_family_move(int run) const {
    return run >= 0 && run < std::ssize(runs_) && runs_[run].family_moves > 0;
  }

  void add_wraps(int index, bool after) {
    const Run& run = runs_[index];
    // The run's other moves come between the wrap and the neighbours on one side.
    const Side side{index, after, !after && has_family_move(index - 1),
                    (after || run.end - run.begin == 1) && has_family_move(index + 1)};
    // Where they do not matter, only a saving makes a wrap after them differ from one before.
    const bool must_save = after && run.family_moves == 1;
    if (must_save && !side.meets_right) return;
    for (const int layer : catalogue_.layers) {
      if (run.alone[layer] == 0) continue;
      add_wraps_of(layer_move(run.axis, layer, run.alone[layer]), side, must_save);
    }
  }

  void add_wraps_of(Move anchor, Side side, bool must_save) {
    const auto [index, after, meets_left, meets_right] = side;
    const Run& run = runs_[index];
    const int max_cost = limit_.at(index);
    // A setup of several moves begins and ends with face turns.
    const bool meets_face = (meets_left && runs_[index - 1].turns_face()) ||
                            (meets_right && runs_[index + 1].turns_face());
    for (const Wrap& wrap :
         catalogue_.wraps[turn_number(anchor.axis, anchor.first, anchor.quarters)]) {
      if (wrap.setup.size() > 1 && !meets_face && 2 * std::ssize(wrap.setup) > max_cost) break;
      const Overlap left = meets_left ? overlap(runs_, index, -1, wrap.setup) : Overlap{0, index};
      const Overlap right = meets_right ? overlap(runs_, index, 1, wrap.setup) : Overlap{0, index};
      const int cost = 2 * static_cast<int>(wrap.setup.size()) - left.saved - right.saved;
      if (cost > max_cost || (must_save && right.saved == 0)) continue;
      openings_.effects.push_back(effect_of(after ? wrap.after : wrap.before, to_end_, cost));
      openings_.sites.push_back(
          {&wrap, anchor, after, after ? run.end : run.begin, left.last_run, right.last_run});
    }
  }

  const Catalogue& catalogue_;
  std::vector<Run> runs_;
  CostLimit limit_;
  InsertionPoints& openings_;
  Slots to_end_{};
};

}  // namespace

int misplaced(const Family& family) {
  return std::transform_reduce(family.shown.begin(), family.shown.end(), family.wanted.begin(), 0,
                               std::plus{}, std::not_equal_to{});
}

Effect effect_of(const Hops& hops, const Slots& to_end, int cost) {
  Effect effect{.cost = static_cast<std::int16_t>(cost)};
  std::ranges::transform(hops, effect.hops.begin(), [&](Hop hop) {
    return static_cast<std::uint16_t>(to_end[hop.from] * max_slots + to_end[hop.to]);
  });
  return effect;
}

void find_insertion_points(const Moves& moves, const Family& family, CostLimit limit,
                           InsertionPoints& points) {
  points.effects.clear();
  points.sites.clear();
  Finder(moves, family, limit, points).find();
}

Moves commutator_at(const Site& site) {
  Moves moves = conjugate(site.wrap->setup, {site.anchor});
  moves.insert(site.after ? moves.begin() : moves.end(), inverse(site.anchor));
  return moves;
}

}  // namespace sixfold::rubik::big
