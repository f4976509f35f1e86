#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine-core/chess/engine/accumulator_stack.hpp"
#include "engine-core/chess/engine/move_picker.hpp"
#include "engine-core/chess/engine/skill.hpp"
#include "engine-core/chess/engine/transposition_table.hpp"
#include "engine-core/chess/history.hpp"
#include "engine-core/chess/score.hpp"

namespace sixfold::chess {

constexpr int infinity = mate_score + 1;

/// What all threads of one search have in common.
struct SharedState {
  const History& game;
  TranspositionTable& table;
  Switches switches;
  /// Null for the classical evaluation. A worker keeps to the first one that it is given.
  std::shared_ptr<const eval::ChessNetwork> network;
  Skill skill;
  std::uint64_t seed;
  const Tablebases* tablebases;  ///< Null if they are not to be probed.
  std::function<void(const Position&)> on_evaluation;
};

/// One thread's principal variation search below the root.
///
/// search.cpp tells it step by step.
class Worker {
 public:
  /// Other threads may read these while it searches.
  struct Counts {
    std::atomic<std::uint64_t> nodes = 0;
    std::atomic<std::uint64_t> tablebase_hits = 0;
  };

  /// The root's legal moves, the likeliest first.
  std::vector<Candidate> root_moves(const SharedState& shared);

  /// `should_stop` is asked once in some hundred nodes. The task must outlive the search.
  void start(const SharedState& shared, std::function<bool()> should_stop);

  /// The score of the root move after `move_count` others. It is exact only between
  /// alpha and beta, and worthless once `stopped`.
  int search_root_move(const Candidate& move, int move_count, int depth, int alpha, int beta);

  /// The best play after that move, if its score was exact.
  [[nodiscard]] std::span<const Move> pv_after_root_move() const;

  [[nodiscard]] bool stopped() const { return stopped_; }
  [[nodiscard]] const Counts& counts() const { return counts_; }
  [[nodiscard]] int selective_depth() const { return selective_depth_; }

 private:
  /// What the search keeps about one ply of the current line.
  struct Frame {
    int static_eval = -infinity;      ///< With its correction history; -infinity in check.
    std::array<Bitboard, 2> sides{};  ///< Of the position, once a move is tried from it.
    Candidate move{};                 ///< The move being tried from here.
    ContinuationHistory* continuation = nullptr;  ///< Of that move.
    const QuietHistory* quiets = nullptr;         ///< Of this position, if that move is quiet.
    int move_count = 0;                           ///< How many came before it.
    int reduction = 0;                            ///< By which it is being searched.
    Move excluded{};
    Move killer{};
    int cutoffs = 0;
    int reversible_plies = 0;  ///< How far back a repetition could lie.
    std::size_t pv_length = 0;
    std::array<Move, max_ply> pv;
  };

  /// One call of `search`.
  struct Node {
    const Position& position;
    int ply;
    int depth;
    int alpha;
    int beta;
    bool cut_node;  ///< Whether it is expected to fail high.
    bool pv_node = beta - alpha > 1;
    bool in_check = position.in_check();
    bool tt_pv = pv_node;  ///< A PV node now, or in an earlier search.
    bool improving = false;
    TtEntry tt_entry{};
    int raw_eval = TtEntry::no_evaluation;
    int eval = -infinity;  ///< The static evaluation, or a TT score that knows better.
    Corrections corrections{};
    int correction = 0;
    const QuietHistory* quiets = nullptr;  ///< Once its moves are searched.
    int best_score = -infinity;
    Move best_move{};
    int move_count = 0;
  };

  /// The moves that were searched before a beta cutoff.
  struct SearchedMoves {
    std::array<Candidate, 48> moves;
    std::size_t size = 0;
  };

  /// Whether quiescence tries quiet checks at its first ply.
  enum class Checks { skipped, searched };

  // search.cpp
  int search(const Position& position, int ply, int depth, int alpha, int beta, bool cut_node);
  int search_moves(Node& node);
  int search_move(const Node& node, const Candidate& move, int depth);
  int search_late_move(const Node& node, const Candidate& move, const Position& next, int& depth);
  bool update_best(Node& node, Move move, int score);
  void store_result(const Node& node);
  std::optional<int> probe_tablebases(const Node& node);

  // learning.cpp
  void learn_from_cutoff(const Node& node, const Candidate& best, const SearchedMoves& searched);
  void learn_from_tt_cutoff(const Node& node);
  void learn_from_fail_low(const Node& node);
  void learn_from_evaluation(const Node& node);
  void learn_correction(const Node& node, Bound bound);
  QuietHistory quiet_history(const Node& node, const Threats& threats);
  Corrections corrections(const Node& node);

  // pruning.cpp
  void adjust_depth(Node& node);
  std::optional<int> prune_node(const Node& node);
  std::optional<int> null_move_pruning(const Node& node);
  std::optional<int> probcut(const Node& node);
  bool prune_move(const Node& node, const Candidate& move, MovePicker& picker);
  std::optional<int> singular_extension(const Node& node, const Candidate& move, int& extension);
  int late_move_reduction(const Node& node, const Candidate& move, bool gives_check);
  int history_score(const Node& node, const Candidate& move);

  // quiescence.cpp
  int qsearch(const Position& position, int ply, int alpha, int beta,
              Checks checks = Checks::skipped);
  int search_captures(Node& node, const MovePicker::Hints& hints);
  bool prune_capture(Node& node, const Candidate& move);

  // worker.cpp
  Position make_move(const Node& node, const Candidate& move);
  Position make_null_move(const Node& node);
  void unmake_move() {
    if (accumulators_) accumulators_->pop();
  }
  std::optional<int> terminal_score(const Position& position, int ply);
  [[nodiscard]] bool claimable(const Position& position, int ply) const;
  [[nodiscard]] bool can_repeat(const Position& position, int ply) const;
  int evaluate(const Position& position);
  void set_static_eval(Node& node);
  void probe_tt(Node& node);
  void store_tt(const Node& node, int depth, int score, Bound bound, Move move);
  MovePicker::Hints hints(const Node& node, const Threats* threats = nullptr);
  bool overlooked(const Node& node, const Candidate& move);

  static constexpr int frames_before_root = 6;
  Frame& frame(int ply) { return frames_[ply + frames_before_root]; }
  [[nodiscard]] const Frame& frame(int ply) const { return frames_[ply + frames_before_root]; }

  const SharedState* shared_ = nullptr;
  std::function<bool()> should_stop_;
  bool stopped_ = false;
  Counts counts_;
  int selective_depth_ = 0;
  int root_depth_ = 0;
  int drawing_clock_ = fifty_move_plies;
  int null_move_min_ply_ = 0;
  std::size_t root_index_ = 0;
  std::vector<std::uint64_t>
      hash_history_;  ///< Of the game, and from `root_index_` on of the line.
  std::array<Frame, frames_before_root + max_ply + 2> frames_;
  std::optional<AccumulatorStack> accumulators_;
  Histories histories_;
};

}  // namespace sixfold::chess
