// Selectivity: pruning, extensions and reductions.
#include <algorithm>

#include "engine-core/chess/engine/see.hpp"
#include "engine-core/chess/engine/tuning.hpp"
#include "engine-core/chess/engine/worker.hpp"

namespace sixfold::chess {
namespace {

constexpr int log_unit = 32;

/// Natural logarithms, in 32nds.
constexpr auto logs = [] {
  std::array<int, 64> table{};
  double log = 0;
  for (std::size_t n = 2; n < table.size(); ++n) {
    // ln(n / (n - 1)) is 2 artanh(x), whose series needs three terms.
    const double x = 1.0 / static_cast<double>(2 * n - 1);
    log += 2 * (x + x * x * x / 3 + x * x * x * x * x / 5);
    table[n] = static_cast<int>(log * log_unit);
  }
  return table;
}();

/// In 1024ths of a ply.
int base_reduction(int depth, int move_count, bool noisy) {
  const int product = logs[std::min(depth, 63)] * logs[std::min(move_count + 1, 63)];
  const int base = noisy ? tuning::noisy_reduction_base : tuning::quiet_reduction_base;
  const int slope = noisy ? tuning::noisy_reduction_per_log : tuning::quiet_reduction_per_log;
  return base + slope * product / (log_unit * log_unit);
}

/// With king and pawns alone, zugzwang is common, which a null move would miss.
bool has_non_pawn_material(const Position& position) {
  const Board& board = position.board();
  return (board.sides[position.turn()] & ~board.pawns & ~board.kings) != 0;
}

}  // namespace

/// The score of a non-PV node, not in check, whose moves need not all be searched.
std::optional<int> Worker::prune_node(const Node& node) {
  if (is_certain(node.beta) || is_certain(node.alpha)) return std::nullopt;

  // Reverse futility pruning: so far above beta that the few plies left will not bring it down.
  const int margin_plies = node.depth - (node.improving ? 1 : 0);
  const int margin = margin_plies * (tuning::rfp_margin_per_ply +
                                     tuning::rfp_margin_per_ply_squared * margin_plies);
  if (node.depth <= tuning::rfp_depth && node.eval - margin >= node.beta) {
    return (node.eval + node.beta) / 2;
  }
  // Razoring: so far below alpha that only a capture or a check can help.
  if (node.depth <= tuning::razor_depth &&
      node.eval + tuning::razor_per_ply * node.depth <= node.alpha) {
    const int score = qsearch(node.position, node.ply, node.alpha, node.beta, Checks::searched);
    if (score <= node.alpha) return score;
  }
  if (const auto score = null_move_pruning(node)) return score;
  return probcut(node);
}

/// Null move pruning: a side that stays above beta even if it passes will do so with some move.
std::optional<int> Worker::null_move_pruning(const Node& node) {
  if (node.depth < tuning::null_depth || node.eval < node.beta ||
      frame(node.ply).static_eval < node.beta || frame(node.ply - 1).move == Move::null() ||
      node.ply < null_move_min_ply_ || !has_non_pawn_material(node.position)) {
    return std::nullopt;
  }
  const int eval_reduction = std::min((node.eval - node.beta) / tuning::null_eval_per_ply,
                                      tuning::null_max_eval_reduction);
  const int depth = node.depth - tuning::null_reduction - node.depth / tuning::null_depth_per_ply -
                    eval_reduction;
  frame(node.ply).double_extensions = frame(node.ply - 1).double_extensions;
  int score =
      -search(make_null_move(node), node.ply + 1, depth, -node.beta, -node.alpha, !node.cut_node);
  if (score < node.beta) return std::nullopt;
  if (is_certain(score)) score = node.beta;
  if (node.depth < tuning::null_verification_depth || null_move_min_ply_ > 0) return score;

  // Verification search, against zugzwang: much hangs on a deep node.
  null_move_min_ply_ = node.ply + std::max(depth * 3 / 4, 1);
  const int verified = search(node.position, node.ply, depth, node.alpha, node.beta, false);
  null_move_min_ply_ = 0;
  return verified >= node.beta ? std::optional(score) : std::nullopt;
}

/// ProbCut: a capture that beats beta by a margin in a shallow search will beat it in a deep one.
std::optional<int> Worker::probcut(const Node& node) {
  const int probcut_beta = node.beta + tuning::probcut_margin;
  const int depth = node.depth - tuning::probcut_reduction;
  const bool known_to_fail = node.tt_entry.depth > depth && node.tt_entry.score < probcut_beta;
  if (node.depth < tuning::probcut_depth || is_certain(probcut_beta) || known_to_fail)
    return std::nullopt;

  const int needed = probcut_beta - frame(node.ply).static_eval;
  frame(node.ply).double_extensions = frame(node.ply - 1).double_extensions;
  MovePicker picker(node.position, MoveKinds::noisy, histories_, hints(node));
  while (const Candidate* move = picker.next()) {
    if (overlooked(node, *move) || !see_at_least(node.position, move->move, needed)) continue;
    const Position next = make_move(node, *move);
    int score = -qsearch(next, node.ply + 1, -probcut_beta, 1 - probcut_beta);
    if (score >= probcut_beta)
      score = -search(next, node.ply + 1, depth, -probcut_beta, 1 - probcut_beta, !node.cut_node);
    unmake_move();
    if (stopped_) return 0;
    if (score < probcut_beta) continue;
    store_tt(node, depth + 1, score, Bound::lower, move->move);
    return score;
  }
  return std::nullopt;
}

/// Whether a move near the leaves is too late, too far below alpha or too costly to try.
bool Worker::prune_move(const Node& node, const Candidate& move, MovePicker& picker) {
  // Any move may be the one that escapes a loss, or that mates sooner.
  if (node.best_score < -max_score || node.alpha > max_score ||
      !has_non_pawn_material(node.position))
    return false;
  // SEE pruning of captures.
  if (move.noisy) {
    return !see_at_least(node.position, move.move, -tuning::see_noisy_per_ply * node.depth);
  }

  // Late move pruning.
  if (node.move_count >= (tuning::lmp_base + node.depth * node.depth) / (node.improving ? 1 : 2)) {
    picker.skip_quiets();
    return true;
  }
  // Futility and history pruning, which spare checks.
  const int depth =
      std::max(node.depth - base_reduction(node.depth, node.move_count, false) / tuning::ply, 0);
  const int futility_value =
      frame(node.ply).static_eval + tuning::futility_base + tuning::futility_per_ply * depth;
  const bool futile =
      !node.in_check && depth <= tuning::futility_depth && futility_value <= node.alpha;
  const bool bad_history = node.depth <= tuning::history_pruning_depth &&
                           history_score(node, move) < tuning::history_pruning_per_ply * node.depth;
  if (futile || bad_history) return !node.position.after(move.move).in_check();
  // SEE pruning of quiet moves.
  return !see_at_least(node.position, move.move,
                       -tuning::see_quiet_per_ply_squared * depth * depth);
}

/// Singular extension: the hash move is extended if all others fall well short of it, and gets a
/// negative extension if not. Multi-cut: returns the node's score if other moves beat beta too.
std::optional<int> Worker::singular_extension(const Node& node, int& extension) {
  Frame& here = frame(node.ply);
  const TtEntry& tt_entry = node.tt_entry;
  if (node.ply >= 2 * root_depth_ || node.depth < tuning::singular_depth ||
      tt_entry.depth + 3 < node.depth || tt_entry.bound < Bound::lower ||
      is_certain(tt_entry.score)) {
    return std::nullopt;
  }

  const int singular_beta = tt_entry.score - tuning::singular_margin_per_ply * node.depth;
  here.excluded = tt_entry.move;
  const int score = search(node.position, node.ply, (node.depth - 1) / 2, singular_beta - 1,
                           singular_beta, node.cut_node);
  here.excluded = Move::null();

  if (score < singular_beta) {
    const bool double_extension =
        !node.pv_node && score < singular_beta - tuning::double_extension_margin &&
        frame(node.ply - 1).double_extensions < tuning::max_double_extensions;
    extension = double_extension ? 2 : 1;
  } else if (singular_beta >= node.beta) {
    return singular_beta;
  } else if (tt_entry.score >= node.beta || node.cut_node) {
    extension = node.pv_node ? -1 : -2;
  }
  return std::nullopt;
}

/// The late move reduction in plies, for a move that has just been played.
int Worker::late_move_reduction(const Node& node, const Candidate& move, bool gives_check) {
  const Move hash_move = node.tt_entry.move;
  int amount = base_reduction(node.depth, node.move_count, move.noisy);
  if (node.ply == 0) amount += tuning::at_root;
  if (node.cut_node) amount += tuning::at_cut_node;
  if (node.tt_pv) amount += tuning::at_tt_pv;
  if (!node.improving) amount += tuning::when_not_improving;
  if (gives_check) amount += tuning::for_check;
  if (frame(node.ply + 1).cutoffs > tuning::many_cutoffs) amount += tuning::after_many_cutoffs;
  if (!move.noisy) {
    if (move.move == frame(node.ply).killers[0]) amount += tuning::for_killer;
    if (hash_move != Move::null() && node.position.is_capture(hash_move)) {
      amount += tuning::beside_noisy_hash_move;
    }
  }
  return (amount - history_score(node, move) / tuning::history_per_reduction) / tuning::ply;
}

int Worker::history_score(const Node& node, const Candidate& move) {
  return move.noisy ? histories_.capture_history(node.position, move).value()
                    : histories_.quiet_history(node.position.turn(), move, continuations(node.ply));
}

}  // namespace sixfold::chess
