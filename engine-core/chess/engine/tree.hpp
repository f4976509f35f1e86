#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine-core/chess/engine/move_picker.hpp"
#include "engine-core/chess/engine/network_stack.hpp"
#include "engine-core/chess/engine/skill.hpp"
#include "engine-core/chess/engine/table.hpp"
#include "engine-core/chess/history.hpp"
#include "engine-core/chess/score.hpp"

namespace sixfold::chess {

constexpr int infinity = mate_score + 1;

/// What all threads of one search have in common.
struct Task {
  const History& game;
  Table& table;
  Switches switches;
  bool classical;
  Skill skill;
  std::uint64_t seed;
  const Tablebases* tablebases;  ///< Null if they are not to be probed.
};

/// One thread's principal-variation search below the root.
///
/// tree.cpp has the walk, path.cpp its single steps, pruning.cpp what it leaves out or looks at
/// more closely, and quiescence.cpp the captures at its end.
class Tree {
 public:
  /// Other threads may read these while it searches.
  struct Counts {
    std::atomic<std::uint64_t> nodes = 0;
    std::atomic<std::uint64_t> tablebase_hits = 0;
  };

  explicit Tree(std::shared_ptr<const eval::ChessNetwork> network);

  /// The root's legal moves, the likeliest first.
  std::vector<Candidate> root_moves(const Task& task);

  /// `should_stop` is asked once in some hundred nodes. The task must outlive the search.
  void start(const Task& task, std::function<bool()> should_stop);

  /// The score of the root move that is tried as number `tried`, from 0. It is exact only between
  /// alpha and beta, and worthless once `stopped`.
  int search_root_move(const Candidate& move, int tried, int depth, int alpha, int beta);

  /// The best play after that move, if its score was exact.
  [[nodiscard]] std::span<const Move> line_after_root_move() const;

  [[nodiscard]] bool stopped() const { return stopped_; }
  [[nodiscard]] const Counts& counts() const { return counts_; }
  [[nodiscard]] int deepest_ply() const { return deepest_ply_; }

 private:
  /// What the search keeps about one ply of the current line.
  struct Frame {
    int evaluation = -infinity;  ///< Corrected by experience; -infinity in check.
    Move move{};                 ///< The move being tried from here.
    Sequels* sequels = nullptr;  ///< Of that move.
    Move excluded{};
    Killers killers{};
    int cutoffs = 0;
    int double_extensions = 0;
    int reversible_plies = 0;  ///< How far back a repetition could lie.
    std::size_t line_length = 0;
    std::array<Move, max_ply> line;
  };

  /// One call of `search`.
  struct Node {
    const Position& position;
    int ply;
    int depth;
    int alpha;
    int beta;
    bool cut;  ///< Whether it is expected to fail high.
    bool open = beta - alpha > 1;
    bool in_check = position.in_check();
    bool on_main_line = open;  ///< Now, or in an earlier search.
    bool improving = false;
    Entry entry{};
    int raw_evaluation = Entry::no_evaluation;
    int estimate = -infinity;  ///< The evaluation, or the table's score where that knows better.
    int best = -infinity;
    Move best_move{};
    int tried = 0;
  };

  /// The moves that failed before one succeeded.
  struct Failures {
    std::array<Candidate, 48> moves;
    std::size_t size = 0;
  };

  /// Whether quiescence tries quiet checks at its first ply.
  enum class Checks { left, tried };

  // tree.cpp
  int search(const Position& position, int ply, int depth, int alpha, int beta, bool cut);
  int search_moves(Node& node);
  int search_move(const Node& node, const Candidate& move, int depth);
  bool accept(Node& node, Move move, int score);
  void learn(const Node& node, const Candidate& best, const Failures& failures);
  void conclude(const Node& node);
  std::optional<int> probe_tablebases(const Node& node);

  // pruning.cpp
  std::optional<int> prune_node(const Node& node);
  std::optional<int> try_null_move(const Node& node);
  std::optional<int> try_probcut(const Node& node);
  bool prune_move(const Node& node, const Candidate& move, MovePicker& picker);
  std::optional<int> try_singular(const Node& node, int& extension);
  int reduction(const Node& node, const Candidate& move, bool gives_check);
  int record(const Node& node, const Candidate& move);

  // quiescence.cpp
  int quiesce(const Position& position, int ply, int alpha, int beta, Checks checks = Checks::left);
  int search_captures(Node& node, bool checking);
  bool prune_capture(Node& node, const Candidate& move);

  // path.cpp
  Position play(const Node& node, const Candidate& move);
  Position pass(const Node& node);
  void take_back() { network_.pop(); }
  std::optional<int> arrive(const Position& position, int ply);
  [[nodiscard]] bool claimable(const Position& position, int ply) const;
  int evaluate(const Position& position);
  void appraise(Node& node);
  void probe(Node& node) const;
  void store(const Node& node, int depth, int score, Bound bound, Move move);
  MovePicker::Hints hints(const Node& node);
  Context context(int ply);
  bool overlooked(const Node& node, const Candidate& move);

  static constexpr int frames_before_root = 4;
  Frame& frame(int ply) { return frames_[ply + frames_before_root]; }
  [[nodiscard]] const Frame& frame(int ply) const { return frames_[ply + frames_before_root]; }

  const Task* task_ = nullptr;
  std::function<bool()> should_stop_;
  bool stopped_ = false;
  Counts counts_;
  int deepest_ply_ = 0;
  int root_depth_ = 0;
  int drawing_clock_ = fifty_move_plies;
  int no_null_before_ply_ = 0;
  std::size_t root_index_ = 0;
  std::vector<std::uint64_t> hashes_;  ///< Of the game, and from `root_index_` on of the line.
  std::array<Frame, frames_before_root + max_ply + 2> frames_;
  NetworkStack network_;
  Experience experience_;
};

}  // namespace sixfold::chess
