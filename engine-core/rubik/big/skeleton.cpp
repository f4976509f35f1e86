#include "engine-core/rubik/big/skeleton.hpp"

#include <algorithm>
#include <unordered_set>

#include "engine-core/base/split_mix.hpp"
#include "engine-core/rubik/big/beam.hpp"
#include "engine-core/rubik/big/tracks.hpp"

namespace sixfold::rubik::big {
namespace {

/// The search ends when this many more moves have brought no better skeleton.
constexpr int patience = 10;

/// The first moves, as far as they are about one axis.
std::span<const Move> head_of(const Moves& moves) {
  return {moves.begin(),
          std::ranges::find_if(moves, [&](Move move) { return move.axis != moves[0].axis; })};
}

/// The moves that merge or cancel when `head` follows `moves`.
int saving(const Moves& moves, std::span<const Move> head) {
  int saved = 0;
  for (auto last = moves.rbegin(); last != moves.rend() && last->axis == head[0].axis; ++last) {
    for (const Move move : head) {
      if (move.first != last->first || move.last != last->last) continue;
      saved += move == inverse(*last) ? 2 : 1;
    }
  }
  return saved;
}

/// Neighbouring macros with one head, one length and one number of terms.
struct Batch {
  int first;
  int count;
  std::vector<std::uint16_t> terms;
};

std::vector<Batch> batches_of(const std::vector<Macro>& macros) {
  const auto alike = [](const Macro& a, const Macro& b) {
    return a.moves.size() == b.moves.size() && a.terms.size() == b.terms.size() &&
           std::ranges::equal(head_of(a.moves), head_of(b.moves));
  };
  std::vector<Batch> batches;
  for (int index = 0; index < std::ssize(macros); ++index) {
    const Macro& macro = macros[index];
    if (index == 0 || !alike(macros[index - 1], macro)) batches.push_back({index, 0, {}});
    Batch& batch = batches.back();
    ++batch.count;
    batch.terms.insert(batch.terms.end(), macro.terms.begin(), macro.terms.end());
  }
  return batches;
}

class SkeletonSearch {
 public:
  SkeletonSearch(const Goal& goal, const SkeletonPlan& plan, ProgressMeter& meter)
      : goal_(goal),
        plan_(plan),
        meter_(meter),
        batches_(batches_of(goal.macros)),
        table_(goal.table_size),
        results_(plan.count) {}

  std::vector<Skeleton> run(const Skeleton& start) {
    visit(start, 0);
    for (int length = 1; length <= best_length_ + patience && !solved_; ++length) {
      int visited = 0;
      for (const BeamCandidate& offer : level(length).take()) {
        if (visited == plan_.width || meter_.cancelled()) break;
        const Macro& macro = goal_.macros[offer.step];
        Skeleton next = nodes_[offer.parent];
        join(next.moves, macro.moves);
        next.cube.apply(macro.moves);
        next.odd ^= macro.toggles;
        if (visit(std::move(next), length)) ++visited;
      }
    }
    std::vector<Skeleton> best;
    for (const BeamCandidate& result : results_.take()) best.push_back(nodes_[result.parent]);
    return best;
  }

 private:
  Beam& level(int length) {
    // Half as many again, since some offers will prove to be repeats.
    while (std::ssize(levels_) <= length) levels_.emplace_back(plan_.width * 3 / 2 + 1);
    return levels_[length];
  }

  /// False if the state has been seen.
  bool visit(Skeleton skeleton, int length) {
    const auto [faults, hash] = goal_.evaluate(skeleton, table_);
    if (!seen_.insert(hash).second) return false;
    const int node = static_cast<int>(nodes_.size());
    nodes_.push_back(std::move(skeleton));
    const int price = 100 * length + plan_.fault_price * faults;
    results_.offer({price, static_cast<std::uint32_t>(node), node, 0});
    if (node == 0) first_faults_ = faults;
    if (price < best_price_) {
      best_price_ = price;
      best_length_ = length;
      meter_.reach(skeleton_share * (first_faults_ - faults) / (first_faults_ + 1));
    }
    solved_ |= faults == 0;
    if (!solved_) expand(node, length, faults, hash);
    return true;
  }

  void expand(int node, int length, int faults, std::uint64_t hash) {
    const std::int8_t* const table = table_.data();
    for (const Batch& batch : batches_) {
      const Macro& sample = goal_.macros[batch.first];
      const int added =
          static_cast<int>(sample.moves.size()) - saving(nodes_[node].moves, head_of(sample.moves));
      if (added < 1) continue;
      Beam& list = level(length + added);
      const std::size_t stride = sample.terms.size();
      const std::uint16_t* terms = batch.terms.data();
      for (int step = batch.first; step < batch.first + batch.count; ++step, terms += stride) {
        int left = faults;
        for (std::size_t term = 0; term < stride; ++term) left -= table[terms[term]];
        if (left > list.cutoff()) continue;
        list.offer({left, static_cast<std::uint32_t>(split_mix(hash, step)), node, step});
      }
      meter_.tick(batch.terms.size());
    }
  }

  const Goal& goal_;
  const SkeletonPlan& plan_;
  ProgressMeter& meter_;
  std::vector<Batch> batches_;
  std::vector<std::int8_t> table_;
  std::vector<Skeleton> nodes_;
  std::vector<Beam> levels_;
  Beam results_;
  std::unordered_set<std::uint64_t> seen_;
  int first_faults_ = 0;
  int best_price_ = Beam::no_cutoff;
  int best_length_ = 0;
  bool solved_ = false;
};

}  // namespace

std::vector<Skeleton> find_skeletons(const Skeleton& start, const Goal& goal,
                                     const SkeletonPlan& plan, ProgressMeter& meter) {
  return SkeletonSearch(goal, plan, meter).run(start);
}

}  // namespace sixfold::rubik::big
