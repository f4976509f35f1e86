#include "engine-core/rubik/small/three_search.hpp"

namespace sixfold::rubik::small {
namespace {

constexpr int move_count = ThreeTables::move_count;
constexpr auto& group_moves = ThreeTables::group_moves;

constexpr int longest_solution = 21;
/// Every cube has a solution of this length, and a search that lacks one goes on for longer.
constexpr int gods_number = 20;
constexpr int node_budget = 16'000;
constexpr int overtime = 100;
constexpr int most_premoves = 3;
/// Shorter first phases are too rare to repay the work of trying premoves.
constexpr int shortest_after_premoves = 8;
/// A longer second phase would be searched blind, and another first phase is cheaper to find.
constexpr int longest_second_phase = ThreeTables::second_horizon + 1;
/// No fewer moves leave the group and come back to it.
constexpr int shortest_excursion = 5;
constexpr int no_move = move_count;

/// A bit for each move that may follow a move. Opposite faces turn in one order only.
constexpr auto followers = [] {
  std::array<unsigned, move_count + 1> masks{};
  for (int last = 0; last <= move_count; ++last) {
    for (int move = 0; move < move_count; ++move) {
      const int step = last / 3 - move / 3;
      if (last == no_move || (step != 0 && step != 3)) masks[last] |= 1U << move;
    }
  }
  return masks;
}();

bool may_follow(int last, int move) { return (followers[last] >> move & 1) != 0; }

/// One of six forms of the cube, each as hard as the others but with its own two phases.
struct View {
  int cycles;
  bool inverted;
  Orbit corners;
  Orbit edges;
};

struct FirstNode {
  int twist;
  int flip;
  int slice;
};

struct SecondNode {
  int corners;
  int edges;
  int slice;
};

/// Tries first phases in order of length, and completes each that could beat the best solution.
/// A premove is applied before the scramble, so it ends the solution: it gives other first phases
/// of the same total length.
class TwoPhaseSearch {
 public:
  /// Looks for at most `longest` moves. If it must `insist`, it goes over budget to find some.
  TwoPhaseSearch(const ThreeTables& tables, NodeBudget& budget, int longest, bool insist)
      : tables_(tables), budget_(budget), insist_(insist), best_length_(longest + 1) {}

  std::optional<Moves> run(const std::vector<View>& views) {
    for (length_ = 0; !finished(); ++length_) {
      const int most = std::clamp(length_ - shortest_after_premoves, 0, most_premoves);
      for (int premoves = 0; premoves <= most; ++premoves) {
        for (const View& view : views) {
          view_ = &view;
          add_premoves(view.corners, view.edges, premoves);
        }
      }
    }
    if (budget_.cancelled()) return std::nullopt;
    return best_;
  }

 private:
  [[nodiscard]] bool finished() const {
    if (budget_.cancelled() || length_ >= best_length_) return true;
    if (!insist_ || best_length_ <= gods_number) return budget_.exhausted();
    return best_ && budget_.exhausted(overtime);
  }

  [[nodiscard]] int first_index(FirstNode node) const {
    return tables_.first.index(tables_.first.rows[tables_.first_row(node.flip, node.slice)],
                               node.twist);
  }

  [[nodiscard]] FirstNode after(FirstNode node, int move) const {
    return {tables_.twists.moved(node.twist)[move], tables_.flips.moved(node.flip)[move],
            tables_.slices.moved(node.slice)[move]};
  }

  [[nodiscard]] int second_index(SecondNode node) const {
    return tables_.second.index(tables_.second.rows[node.corners], node.edges);
  }

  [[nodiscard]] SecondNode after(SecondNode node, int place) const {
    return {tables_.corners.moved(node.corners)[group_moves[place]],
            tables_.edges.moved(node.edges)[place], tables_.slice_orders.moved(node.slice)[place]};
  }

  [[nodiscard]] int corner_depth(int corners, int slice) const {
    return tables_.corners_and_slice.depth(corners * tables_.slice_orders.size() + slice);
  }

  /// Premoves are chosen from the end of the solution backwards.
  void add_premoves(const Orbit& corners, const Orbit& edges, int left) {
    if (finished()) return;
    if (left == 0) {
      start_first(corners, edges);
      return;
    }
    for (int move = 0; move < move_count; ++move) {
      if (!premoves_.empty() && !may_follow(move, premoves_.back())) continue;
      // Next to the second phase, a move of the group would belong to that phase.
      if (left == 1 && std::ranges::binary_search(group_moves, move)) continue;
      premoves_.push_back(move);
      add_premoves(then(tables_.corner_moves[move], corners), then(tables_.edge_moves[move], edges),
                   left - 1);
      premoves_.pop_back();
    }
  }

  void start_first(const Orbit& corners, const Orbit& edges) {
    budget_.spend();
    const FirstNode node{tables_.twists.of(corners), tables_.flips.of(edges),
                         tables_.slices.of(edges)};
    const auto& depths = tables_.first.depths;
    // Too great a depth can only lose solutions, which premoves can afford.
    const int depth = premoves_.empty()
                          ? depths.descend(
                                node, move_count, [&](FirstNode at) { return first_index(at); },
                                [&](FirstNode at, int move) { return after(at, move); })
                          : depths.likely_depth(first_index(node));
    const int left = length_ - static_cast<int>(premoves_.size());
    if (depth <= left) search_first(node, tables_.corners.of(corners), edges, depth, left);
  }

  void search_first(FirstNode node, int corners, const Orbit& edges, int depth, int left) {
    if (left == 0) {
      start_second(corners, edges);
      return;
    }
    if ((depth == 0 && left < shortest_excursion) || finished()) return;
    budget_.spend();
    // The table is far larger than a cache, so all entries are asked for before any is read.
    const unsigned moves = followers[last_move()];
    std::array<int, move_count> indices;
    for (unsigned rest = moves; rest != 0; rest &= rest - 1) {
      const int move = std::countr_zero(rest);
      indices[move] = first_index(after(node, move));
      tables_.first.depths.prefetch(indices[move]);
    }
    for (unsigned rest = moves; rest != 0; rest &= rest - 1) {
      const int move = std::countr_zero(rest);
      const int next_depth = tables_.first.depths.depth_beside(indices[move], depth);
      if (next_depth >= left) continue;
      path_.push_back(move);
      search_first(after(node, move), tables_.corners.moved(corners)[move],
                   then(edges, tables_.edge_moves[move]), next_depth, left - 1);
      path_.pop_back();
    }
  }

  void start_second(int corners, const Orbit& edges) {
    const int limit = std::min(best_length_ - 1 - length_, longest_second_phase);
    const int slice = tables_.slice_orders.of(edges);
    const int least = corner_depth(corners, slice);
    if (least > limit) return;
    const SecondNode node{corners, tables_.edges.of(edges), slice};
    const int depth = tables_.second.depths.descend(
        node, group_moves.size(), [&](SecondNode at) { return second_index(at); },
        [&](SecondNode at, int place) { return after(at, place); });
    for (int left = std::max(least, depth); left <= limit; ++left) {
      if (search_second(node, depth, left)) return;
    }
  }

  bool search_second(SecondNode node, int depth, int left) {
    if (left == 0) return keep_solution();
    budget_.spend();
    const int last = last_move();
    for (int place = 0; place < std::ssize(group_moves); ++place) {
      if (!may_follow(last, group_moves[place])) continue;
      const SecondNode next = after(node, place);
      if (corner_depth(next.corners, next.slice) >= left) continue;
      const int next_depth = tables_.second.depths.depth_beside(second_index(next), depth);
      if (next_depth >= left) continue;
      path_.push_back(group_moves[place]);
      const bool solved = search_second(next, next_depth, left - 1);
      path_.pop_back();
      if (solved) return true;
    }
    return false;
  }

  /// False if the path would join with the premoves: the joined form is found by itself.
  bool keep_solution() {
    if (!premoves_.empty() && !may_follow(last_move(), premoves_.back())) return false;
    std::vector<int> numbers = path_;
    numbers.insert(numbers.end(), premoves_.rbegin(), premoves_.rend());
    Moves moves;
    for (const int number : numbers) moves.push_back(tables_.moves[number]);
    best_ = uncycled(view_->inverted ? inverse(moves) : moves, view_->cycles);
    best_length_ = static_cast<int>(best_->size());
    return true;
  }

  [[nodiscard]] int last_move() const { return path_.empty() ? no_move : path_.back(); }

  const ThreeTables& tables_;
  NodeBudget& budget_;
  bool insist_;
  const View* view_ = nullptr;
  int length_ = 0;  ///< Of the first phase and the premoves together.
  std::vector<int> premoves_;
  std::vector<int> path_;
  std::optional<Moves> best_;
  int best_length_;
};

/// The views that differ: a symmetric cube has fewer than six.
std::vector<View> views_of(const Cube& cube) {
  Scheme scheme{};
  for (int face = 0; face < 6; ++face)
    scheme[face] = cube[middle_sticker(3, static_cast<Face>(face))];
  const Cube upright = recoloured(cube, scheme);
  std::vector<View> views;
  const auto add = [&](const View& view) {
    const auto same = [&](const View& known) {
      return known.corners == view.corners && known.edges == view.edges;
    };
    if (std::ranges::none_of(views, same)) views.push_back(view);
  };
  for (int cycles = 0; cycles < 3; ++cycles) {
    const Cube held = cycled(upright, cycles);
    const View view{cycles, false, corners_of(held), edges_of(held)};
    add(view);
    add({cycles, true, inverted(view.corners), inverted(view.edges)});
  }
  return views;
}

}  // namespace

std::optional<Moves> solve_three(const ThreeTables& tables, const Cube& cube,
                                 const Watcher& watcher) {
  NodeBudget budget(watcher, "3x3", node_budget);
  return TwoPhaseSearch(tables, budget, longest_solution, true).run(views_of(cube));
}

std::optional<Moves> try_three(const ThreeTables& tables, const Cube& cube, int longest,
                               NodeBudget& budget) {
  return TwoPhaseSearch(tables, budget, longest, false).run(views_of(cube));
}

}  // namespace sixfold::rubik::small
