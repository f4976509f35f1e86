#include "engine-core/rubik/big/insertion.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <tuple>

#include "engine-core/base/split_mix.hpp"
#include "engine-core/rubik/big/beam.hpp"
#include "engine-core/rubik/big/parity.hpp"
#include "engine-core/rubik/big/tracks.hpp"
#include "engine-core/rubik/simplify.hpp"

namespace sixfold::rubik::big {
namespace {

constexpr int max_gain = 6;
/// How far a node's price may be above the best, in hundredths of a move.
constexpr int slack = 150;
/// Finding an opening takes about as long as this many table look-ups.
constexpr std::size_t opening_work = 50;
/// A plain 3-cycle at the end is tried only when few pieces are left or no wrap helps.
constexpr int few_pieces = 3;

void make(const Effect& effect, Slots& slots) {
  const Slots before = slots;
  for (const int hop : effect.hops) {
    if (hop / max_slots != hop % max_slots) slots[hop % max_slots] = before[hop / max_slots];
  }
}

void undo(const Effect& effect, Slots& slots) {
  const Slots after = slots;
  for (const int hop : effect.hops) {
    if (hop / max_slots != hop % max_slots) slots[hop / max_slots] = after[hop % max_slots];
  }
}

/// A beam search over sets of insertions for one family, with a level for each number of misplaced
/// pieces. A step is the index of an effect: first the wraps, then the plain 3-cycles.
class Search {
 public:
  Search(Family& family, const Round& round, InsertionPoints& points, std::uint32_t salt,
         ProgressMeter& meter)
      : family_(family),
        catalogue_(catalogue_of(family.kind)),
        round_(round),
        effects_(points.effects),
        sites_(points.sites),
        wrap_count_(static_cast<int>(sites_.size())),
        salt_(salt),
        meter_(meter) {}

  void improve(Moves& moves) {
    const std::vector<int> steps = steps_of(search());
    Moves result;
    std::size_t copied = 0;
    for (const int step : steps) {
      const bool wraps = step < wrap_count_;
      const std::size_t point = wraps ? sites_[step].point : moves.size();
      join(result, std::span(moves).subspan(copied, point - copied));
      copied = point;
      for (const Move move :
           wraps ? commutator_at(sites_[step]) : catalogue_.cycles[step - wrap_count_].moves) {
        join(result, layer_move(move.axis, family_.layers[move.first], move.quarters));
      }
      make(effects_[step], family_.shown);
    }
    join(result, std::span(moves).subspan(copied));
    moves = std::move(result);
  }

 private:
  /// Gives the best node.
  int search() {
    const int misplaced = big::misplaced(family_);
    levels_.assign(misplaced + max_gain + 1, Beam(round_.width));
    cheapest_.assign(levels_.size(), Beam::no_cutoff);
    cheapest_[misplaced] = 0;
    nodes_.push_back({0, salt_, -1, -1});
    expand(0, misplaced);
    int best = 0;
    int best_price = round_.piece_price * misplaced + round_.noise;
    for (int left = misplaced + max_gain; left >= 0; --left) {
      for (const BeamCandidate& offer : levels_[left].take()) {
        int price = 100 * offer.price + round_.piece_price * left;
        if (price > best_price + slack || is_beaten(offer.price, left)) break;
        const int node = static_cast<int>(nodes_.size());
        nodes_.push_back(offer);
        price += static_cast<int>(split_mix(offer.tie_break) % (round_.noise + 1));
        if (price <= best_price) std::tie(best, best_price) = std::pair{node, price};
        if (left > 0 && !meter_.cancelled()) expand(node, left);
      }
    }
    return best;
  }

  /// Whether a set that leaves fewer pieces is cheaper.
  [[nodiscard]] bool is_beaten(int cost, int left) const {
    return std::ranges::any_of(std::span(cheapest_).first(left),
                               [&](int other) { return other < cost; });
  }

  /// In the order in which they are made.
  [[nodiscard]] std::vector<int> steps_of(int node) const {
    std::vector<int> steps;
    for (; node > 0; node = nodes_[node].parent) {
      const int step = nodes_[node].step;
      steps.insert(std::ranges::lower_bound(steps, std::min(step, wrap_count_)), step);
    }
    return steps;
  }

  /// Between two of a node's insertions, a new one sees the pieces as the earlier ones left them,
  /// and must take them to where the later ones pick them up.
  void expand(int node, int left) {
    steps_ = steps_of(node);
    Slots shown = family_.shown;
    Slots wanted = family_.wanted;
    for (const int step : std::views::reverse(steps_)) undo(effects_[step], wanted);
    helped_ = false;
    int from = 0;
    for (const int step : steps_) {
      const int until = std::min(step, wrap_count_);
      scan(node, left, shown, wanted, from, until);
      from = until;
      make(effects_[step], shown);
      make(effects_[step], wanted);
    }
    scan(node, left, shown, wanted, from, wrap_count_);
    // If a lower level is full, wraps were passed over for their cost and the search can go on.
    const bool stuck =
        !helped_ && (left <= few_pieces || levels_[left - 2].cutoff() == Beam::no_cutoff);
    if (round_.piece_price == any_price && stuck) {
      add_cycles();
      scan(node, left, shown, wanted, wrap_count_, static_cast<int>(effects_.size()));
    }
  }

  void add_cycles() {
    if (std::ssize(effects_) > wrap_count_) return;
    Slots same{};
    std::iota(same.begin(), same.end(), 0);
    for (const Cycle& cycle : catalogue_.cycles) {
      effects_.push_back(effect_of(cycle.hops, same, static_cast<int>(cycle.moves.size())));
    }
  }

  void scan(int node, int left, const Slots& shown, const Slots& wanted, int from, int until) {
    if (from == until) return;
    const Slots targets = wanted;  // A copy cannot overlap the table, so the loop vectorises.
    for (int slot = 0; slot < catalogue_.slot_count; ++slot) {
      const int home = shown[slot] == wanted[slot] ? 1 : 0;
      const std::uint8_t piece = shown[slot];
      for (int to = 0; to < max_slots; ++to) {
        gains_[slot * max_slots + to] = static_cast<std::int8_t>((piece == targets[to]) - home);
      }
    }
    // The most that an insertion may cost, by its gain. A set's first may lose pieces if it is
    // free: it then shifts or takes back an earlier wrap.
    std::array<int, 2 * max_gain + 1> limits{};
    limits.fill(-Beam::no_cutoff);
    const int spent = nodes_[node].price;
    const auto limit = [&](int gain) {
      const int cutoff = levels_[left - gain].cutoff() - spent;
      return gain > 0 ? cutoff : std::min(cutoff, 0);
    };
    for (int gain = node == 0 ? -max_gain : 1; gain <= std::min(left, max_gain); ++gain) {
      limits[max_gain + gain] = limit(gain);
    }
    const Effect* const effects = effects_.data();
    for (int step = from; step < until; ++step) {
      const Effect& effect = effects[step];
      int gain = 0;
#pragma GCC unroll 6
      for (const std::uint16_t hop : effect.hops) gain += gains_[hop];
      if (effect.cost > limits[max_gain + gain] || collides(step)) continue;
      const int cost = spent + effect.cost;
      const auto tie_break =
          nodes_[node].tie_break + static_cast<std::uint32_t>(split_mix(salt_, step));
      levels_[left - gain].offer({cost, tie_break, node, step});
      cheapest_[left - gain] = std::min(cheapest_[left - gain], cost);
      limits[max_gain + gain] = limit(gain);
      helped_ |= left > few_pieces ? gain > 0 : gain == left;
    }
    meter_.tick(gains_.size() / 4 + std::size_t{max_gain} * (until - from));
  }

  [[nodiscard]] bool collides(int step) const {
    return step < wrap_count_ && std::ranges::any_of(
                                     steps_,
                                     [&](int other) {
                                       return other < wrap_count_ &&
                                              sites_[other].first_run <= sites_[step].last_run &&
                                              sites_[step].first_run <= sites_[other].last_run;
                                     });
  }

  Family& family_;
  const Catalogue& catalogue_;
  const Round& round_;
  std::vector<Effect>& effects_;
  const std::vector<Site>& sites_;
  int wrap_count_;
  std::uint32_t salt_;  ///< Makes each search break ties in its own way.
  ProgressMeter& meter_;
  std::vector<Beam> levels_;
  std::vector<int> cheapest_;
  std::vector<BeamCandidate> nodes_;
  std::vector<int> steps_;  ///< Of the node that is being expanded.
  bool helped_ = false;
  std::array<std::int8_t, std::size_t{max_slots} * max_slots> gains_{};  ///< By hop.
};

}  // namespace

Moves best_completion(std::span<const Skeleton> skeletons,
                      const std::function<std::vector<Family>(const Cube&)>& families_of,
                      std::span<const Round> rounds, ProgressMeter& meter) {
  Moves best;
  int best_length = Beam::no_cutoff;
  InsertionPoints points;
  std::uint32_t salt = 0;
  double done = skeleton_share;
  for (const Skeleton& skeleton : skeletons) {
    Moves moves = skeleton.moves;
    std::vector<Family> families = families_of(skeleton.cube);
    const auto passes = static_cast<double>(skeletons.size() * rounds.size() * families.size());
    for (const Round& round : rounds) {
      for (Family& family : families) {
        done += (1 - skeleton_share) / passes;
        meter.reach(done);
        if (round.piece_price == any_price && family.shown == family.wanted) continue;
        find_insertion_points(
            moves, family, {round.max_cost, round.spacing, static_cast<int>(salt % round.spacing)},
            points);
        if (!meter.tick(opening_work * (moves.size() + points.sites.size()))) return best;
        Search(family, round, points, salt++, meter).improve(moves);
      }
    }
    const int size = skeleton.cube.size();
    const int length = turn_count(size, simplified(size, moves)) +
                       static_cast<int>(parity_moves(size, skeleton.odd).size());
    if (length < best_length) std::tie(best, best_length) = std::pair{moves, length};
  }
  return best;
}

}  // namespace sixfold::rubik::big
