#include "sixfold/cube/engine/search.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <span>
#include <utility>

#include "sixfold/base/split_mix.hpp"
#include "sixfold/cube/engine/evaluation.hpp"
#include "sixfold/cube/notation.hpp"

namespace sixfold::cube {
namespace {

constexpr int max_depth = 32;
constexpr int infinity = 2 * win_value;
constexpr std::uint64_t nodes_between_clock_reads = 16;

/// Only a game that ends ahead of every rival, or behind them all, scores beyond this.
constexpr int proven_value = win_value - win_value / (2 * side_count);

/// How far a level looks, and by how much at most it misjudges an action.
struct Skill {
  int depth;
  int error;
};
constexpr std::array<Skill, max_level> skills = {
    {{1, 900}, {1, 450}, {1, 200}, {2, 120}, {2, 50}, {3, 25}, {4, 10}, {max_depth, 0}}};

/// An action with the side that takes it.
struct Choice {
  Side side = 0;
  Action action;

  bool operator==(const Choice&) const = default;
};

struct Candidate {
  Choice choice;
  int urgency = 0;
};

struct RootAction {
  Action action;
  int error = 0;
  int score = 0;
  std::vector<Choice> replies;
};

class Searcher {
 public:
  Searcher(Position position, const SearchLimits& limits)
      : limits_(limits), timer_(limits), position_(std::move(position)), side_(position_.turn()) {}

  SearchResult run() {
    const Skill skill = skills[std::clamp(limits_.level, min_level, max_level) - 1];
    const int last_depth = std::clamp(limits_.depth.value_or(max_depth), 1, skill.depth);
    list_root_actions(skill.error);
    top_ = std::clamp<std::size_t>(std::max(limits_.top, 1), 1, root_.size());

    SearchResult result;
    while (result.depth < last_depth) {
      // The first ply takes about a millisecond and always runs, so that no answer is blind.
      may_stop_ = result.depth > 0;
      saw_horizon_ = false;
      search_root(result.depth + 1);
      if (stopped_) break;
      ++result.depth;
      if (settled()) break;
    }
    for (std::size_t i = 0; i < top_; ++i) result.lines.push_back(line_of(root_[i]));
    result.nodes = nodes_;
    result.time_ms = timer_.elapsed_ms();
    result.timed_out = stopped_;
    return result;
  }

 private:
  /// What one ply of the search keeps.
  struct Ply {
    std::vector<Candidate> candidates;
    std::vector<Choice> line;  ///< The best found from this ply on.
    Choice killer;             ///< The last choice that caused a cut-off here.
  };

  /// Whether looking further cannot change the choice, or the end that it leads to.
  [[nodiscard]] bool settled() const {
    if (!saw_horizon_ || (root_.size() == 1 && !limits_.depth)) return true;
    return std::ranges::all_of(std::span(root_).first(top_), [](const RootAction& entry) {
      return std::abs(entry.score) > proven_value;
    });
  }

  void list_root_actions(int largest_error) {
    std::uint64_t random = split_mix(limits_.seed) ^ position_.hash();
    for (const Candidate& candidate : candidates(0)) {
      random = split_mix(random);
      const int error = static_cast<int>(random % (2 * largest_error + 1)) - largest_error;
      root_.push_back({.action = candidate.choice.action, .error = error});
    }
  }

  /// Sorts `root_`, best first. When time runs out, what was searched counts if it fills the lines:
  /// it began with the best actions of the depth before.
  void search_root(int depth) {
    std::vector<RootAction> searched;
    for (RootAction entry : root_) {
      const int to_beat = searched.size() < top_ ? -infinity : searched[top_ - 1].score;
      const Choice choice{side_, entry.action};
      entry.score = entry.error + try_choice(choice, depth, 0, to_beat - entry.error, infinity);
      if (stopped_) break;
      entry.replies = plies_[1].line;
      const auto place =
          std::ranges::upper_bound(searched, entry.score, std::greater(), &RootAction::score);
      searched.insert(place, std::move(entry));
    }
    if (searched.size() >= top_) root_ = std::move(searched);
  }

  /// The searching side maximises, and the rivals together minimise.
  int alpha_beta(int depth, int ply, int alpha, int beta) {
    plies_[ply].line.clear();
    if (++nodes_ % nodes_between_clock_reads == 0 && may_stop_) stopped_ = timer_.expired();
    if (decided()) {
      // A good end is better sooner, and a bad one later.
      const int score = evaluate(position_, side_);
      return score - ply * std::clamp(score / (win_value / side_count), -1, 1);
    }
    if (depth == 0) {
      saw_horizon_ = true;
      return evaluate(position_, side_);
    }

    const bool maximising = position_.turn() == side_;
    int best = maximising ? -infinity : infinity;
    for (const Candidate& candidate : candidates(ply)) {
      const int score = try_choice(candidate.choice, depth, ply, alpha, beta);
      if (stopped_) break;
      if (maximising ? score <= best : score >= best) continue;
      best = score;
      plies_[ply].line = plies_[ply + 1].line;
      plies_[ply].line.insert(plies_[ply].line.begin(), candidate.choice);
      alpha = maximising ? std::max(alpha, score) : alpha;
      beta = maximising ? beta : std::min(beta, score);
      if (alpha >= beta) {
        plies_[ply].killer = candidate.choice;
        break;
      }
    }
    return best;
  }

  /// Plays a choice, with every other rival passing around a rival's, and scores what follows.
  int try_choice(Choice choice, int depth, int ply, int alpha, int beta) {
    int steps = skip_to(choice.side) + 1;
    position_.play(choice.action);
    if (choice.side != side_) steps += skip_to(side_);
    const int score = alpha_beta(depth - 1, ply + 1, alpha, beta);
    undo(steps);
    return score;
  }

  /// The searching side's actions on its turn, else those of all rivals; the most urgent first.
  const std::vector<Candidate>& candidates(int ply) {
    auto& found = plies_[ply].candidates;
    found.clear();
    int steps = 0;
    while (true) {
      const Side mover = position_.turn();
      position_.list_actions(actions_);
      for (const Action action : actions_) {
        if (mover != side_ && !plausible(position_, action)) continue;
        const Choice choice{mover, action};
        found.push_back({choice, choice == plies_[ply].killer ? infinity : urgency(action)});
      }
      if (mover == side_) break;
      steps += skip_to(position_.standing().in_play.next_after(mover));
      if (decided() || position_.turn() == side_) break;
    }
    undo(steps);
    const auto urgent = std::ranges::stable_partition(found, std::identity(), &Candidate::urgency);
    std::ranges::stable_sort(found.begin(), urgent.begin(), std::greater(), &Candidate::urgency);
    return found;
  }

  /// Above 0 for the few actions that are worth trying first.
  [[nodiscard]] int urgency(Action action) const {
    const int gain = promise(position_, action);
    if (gain <= 0) return 0;
    constexpr int weight_against_searcher = 4;
    return position_.board().top(action.to()).side() == side_ ? weight_against_searcher * gain
                                                              : gain;
  }

  [[nodiscard]] bool decided() const {
    return position_.over() || !position_.standing().in_play.contains(side_);
  }

  /// Returns the number of steps to undo.
  int skip_to(Side side) {
    if (decided() || position_.turn() == side) return 0;
    position_.skip_to(side);
    return 1;
  }

  void undo(int steps) {
    for (; steps > 0; --steps) position_.undo();
  }

  SearchLine line_of(const RootAction& entry) {
    SearchLine line{entry.score, {action_text(entry.action)}};
    position_.play(entry.action);
    for (const auto& [side, action] : entry.replies) {
      if (side != position_.turn()) break;
      line.actions.push_back(action_text(action));
      position_.play(action);
    }
    undo(static_cast<int>(line.actions.size()));
    return line;
  }

  SearchLimits limits_;
  SearchTimer timer_;
  Position position_;
  Side side_;
  std::vector<RootAction> root_;
  std::size_t top_ = 1;
  std::array<Ply, max_depth + 1> plies_;
  std::vector<Action> actions_;
  std::uint64_t nodes_ = 0;
  bool may_stop_ = false;
  bool stopped_ = false;
  bool saw_horizon_ = false;  ///< Whether a deeper search could see more.
};

}  // namespace

SearchResult search(Position position, const SearchLimits& limits, const EngineOptions& options) {
  SearchLimits used = limits;
  if (options.method == Method::greedy) used.depth = 1;
  return Searcher(std::move(position), used).run();
}

}  // namespace sixfold::cube
