#include "engine-core/rubik/small/four_search.hpp"

#include <limits>

#include "engine-core/rubik/simplify.hpp"
#include "engine-core/rubik/small/node_budget.hpp"
#include "engine-core/rubik/small/three_search.hpp"

namespace sixfold::rubik::small {
namespace {

/// A phase stops when it has `partials` solutions, or has at least one and has searched `nodes`.
struct Quota {
  std::string_view step;
  std::size_t partials;
  int nodes;
};

constexpr Quota first_quota{"centres", 40'000, 1'000'000};
constexpr Quota second_quota{"parity", 5'000, 2'500'000};
constexpr Quota third_quota{"edges", 5'000, 300'000};
/// For the 3x3 of each reduction after the first, which matters only if it beats the best so far.
constexpr int nodes_per_reduction = 8'000;
/// A cube near to solved has thousands of reductions. Past this many, each gets only the quick try
/// that finds a very short 3x3.
constexpr std::size_t reductions_searched = 48;
constexpr int nodes_per_quick_try = 30;

/// The start of a solution, for the cube after `cycles`.
struct Partial {
  int cycles;
  FourState state;
  Moves moves;
  std::size_t last_phase_start = 0;
};

/// Takes partial solutions through one phase, shortest total first, so a longer one with an easy
/// phase ahead comes before a shorter one with a hard phase.
template <class PhaseTables>
class PhaseSearch {
 public:
  PhaseSearch(const PhaseTables& phase, const Quota& quota, const Watcher& watcher)
      : phase_(phase), quota_(quota), budget_(watcher, quota.step, quota.nodes) {}

  /// None if cancelled, or if there were none.
  std::vector<Partial> run(const std::vector<Partial>& partials) {
    std::vector<Node> starts;
    starts.reserve(partials.size());
    for (const Partial& partial : partials) starts.push_back(phase_.start(partial.state));
    for (int total = 0; !partials.empty() && !finished(); ++total) {
      for (std::size_t index = 0; index < partials.size(); ++index) {
        lead_ = &partials[index];
        const int left = total - static_cast<int>(lead_->moves.size());
        if (starts[index].depth <= left) search(starts[index], 0, left);
      }
    }
    if (budget_.cancelled()) found_.clear();
    return std::move(found_);
  }

 private:
  using Node = PhaseTables::Node;

  [[nodiscard]] bool finished() const {
    return budget_.cancelled() || found_.size() >= quota_.partials ||
           (budget_.exhausted() && !found_.empty());
  }

  void search(const Node& node, int sequel_number, int left) {
    if (left == 0) {
      if (PhaseTables::accepts(node)) keep_lead();
      return;
    }
    if (finished()) return;
    budget_.spend();
    const PhaseMoves::Successors& successors = phase_.moves.successor_sets[sequel_number];
    const std::uint64_t allowed =
        left == 1 ? successors.allowed & phase_.moves.endings : successors.allowed;
    phase_.expand(node, allowed, left, [&](int move, const Node& next) {
      path_.push_back(move);
      search(next, successors.after[move], left - 1);
      path_.pop_back();
    });
  }

  void keep_lead() {
    if (found_.size() >= quota_.partials) return;
    Partial& partial = found_.emplace_back(*lead_);
    partial.last_phase_start = partial.moves.size();
    for (const int move : path_) {
      partial.state = then(partial.state, phase_.moves.effects[move]);
      partial.moves.push_back(phase_.moves.moves[move]);
    }
  }

  const PhaseTables& phase_;
  Quota quota_;
  NodeBudget budget_;
  const Partial* lead_ = nullptr;
  std::vector<int> path_;
  std::vector<Partial> found_;
};

/// Any pair of opposite colours may be gathered first, and on any axis.
std::vector<Partial> first_leads(const Cube& cube) {
  using enum Face;
  std::vector<Partial> partials;
  for (int cycles = 0; cycles < 3; ++cycles) {
    Cube held = cycled(cube, cycles);
    for (int colours = 0; colours < 3; ++colours) {
      partials.push_back({cycles, four_state(held)});
      held = recoloured(held, {f, u, r, b, d, l});
    }
  }
  return partials;
}

/// The 3x3 that a 4x4 with solved centres and paired wings turns like.
Cube as_three(const Cube& reduced) {
  constexpr std::array lines{0, 1, 3};
  Cube three(3);
  for (int sticker = 0; sticker < std::ssize(three.stickers()); ++sticker) {
    const auto [x, y, z, face] = place_of(3, sticker);
    three.paint(sticker, reduced[sticker_at(4, {lines[x], lines[y], lines[z], face})]);
  }
  return three;
}

Moves on_four(Moves face_turns) {
  for (Move& move : face_turns) {
    if (move.first != 0) move.first = move.last = 3;
  }
  return face_turns;
}

/// Appends a stage, unless it has no moves. Its first moves go to the stage before if they join
/// with that one's last.
void add_stage(std::vector<Stage>& stages, std::string name, std::span<const Move> moves) {
  while (!stages.empty() && !moves.empty()) {
    Moves& before = stages.back().moves;
    Moves joined = before;
    const auto run_end =
        std::ranges::find_if(moves, [&](Move move) { return move.axis != before.back().axis; });
    joined.insert(joined.end(), moves.begin(), run_end);
    Moves shorter = simplified(4, joined);
    if (turn_count(4, shorter) >= turn_count(4, joined)) break;
    moves = {run_end, moves.end()};
    before = std::move(shorter);
    if (before.empty()) stages.pop_back();
  }
  if (!moves.empty()) stages.push_back({std::move(name), {moves.begin(), moves.end()}});
}

}  // namespace

std::optional<std::vector<Stage>> solve_four(const FourTables& four, const ThreeTables& three,
                                             const Cube& cube, const Watcher& watcher) {
  std::vector<Partial> partials = first_leads(cube);
  partials = PhaseSearch(four.first, first_quota, watcher).run(partials);
  partials = PhaseSearch(four.second, second_quota, watcher).run(partials);
  partials = PhaseSearch(four.third, third_quota, watcher).run(partials);

  std::optional<std::vector<Stage>> best;
  int best_length = std::numeric_limits<int>::max();
  std::vector<Cube> tried;
  for (std::size_t index = 0; index < partials.size(); ++index) {
    const Partial& partial = partials[index];
    if (std::ssize(partial.moves) >= best_length) break;
    const Moves reduction = uncycled(partial.moves, partial.cycles);
    Cube reduced = cube;
    reduced.apply(reduction);
    if (std::ranges::count(tried, reduced) != 0) continue;
    const bool quick_try = tried.size() == reductions_searched;
    if (!quick_try) tried.push_back(reduced);
    const double done = static_cast<double>(index) / static_cast<double>(partials.size());
    const Watcher overall = [&](const Progress& progress) {
      return report_progress(watcher, progress.step, done);
    };
    NodeBudget budget(overall, "3x3", quick_try ? nodes_per_quick_try : nodes_per_reduction);
    const int longest = best_length - 1 - static_cast<int>(reduction.size());
    const auto finish = best ? try_three(three, as_three(reduced), longest, budget)
                             : solve_three(three, as_three(reduced), overall);
    if (budget.cancelled() || (!finish && !best)) return std::nullopt;
    if (!finish) continue;

    std::vector<Stage> stages;
    add_stage(stages, "centres", std::span(reduction).first(partial.last_phase_start));
    add_stage(stages, "edges", std::span(reduction).subspan(partial.last_phase_start));
    add_stage(stages, "3x3", on_four(*finish));
    if (const int length = turn_count(4, all_moves(stages)); length < best_length) {
      best_length = length;
      best = std::move(stages);
    }
  }
  return best;
}

}  // namespace sixfold::rubik::small
