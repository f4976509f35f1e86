// Selectivity: pruning, extensions and reductions.
#include <algorithm>
#include <cstdlib>
#include <utility>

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

/// In hindsight, a move that was reduced much has made the mover's position better, and deserves a
/// ply back; or it has made it worse, and can spare another.
void Worker::adjust_depth(Node& node) {
  Frame& last = frame(node.ply - 1);
  // A null move's verification comes here a second time.
  const int reduction = std::exchange(last.reduction, 0);
  if (last.static_eval == -infinity) return;
  const int gain = frame(node.ply).static_eval + last.static_eval;
  if (reduction >= tuning::hindsight_reduction && gain <= 0) ++node.depth;
  if (reduction >= 2 && node.depth >= 2 && gain > tuning::hindsight_gain) --node.depth;
}

/// The score of a non-PV node, not in check, whose moves need not all be searched.
std::optional<int> Worker::prune_node(const Node& node) {
  if (is_certain(node.beta) || is_certain(node.alpha)) return std::nullopt;

  // Reverse futility pruning: so far above beta that the few plies left will not bring it down.
  const int plies = node.depth - (node.improving ? 1 : 0);
  const int margin =
      std::max(plies * (tuning::rfp_margin_per_ply + tuning::rfp_margin_per_ply_squared * plies),
               tuning::least_rfp_margin) +
      std::abs(node.correction) * tuning::rfp_correction_percent / 100;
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
  if (node.depth < tuning::null_depth || node.eval < node.beta || !node.cut_node ||
      frame(node.ply).static_eval + tuning::null_margin_per_ply * node.depth <
          node.beta + tuning::null_margin ||
      frame(node.ply - 1).move.move == Move::null() || node.ply < null_move_min_ply_ ||
      !has_non_pawn_material(node.position)) {
    return std::nullopt;
  }
  const int eval_reduction = std::min((node.eval - node.beta) / tuning::null_eval_per_ply,
                                      tuning::null_max_eval_reduction);
  const int depth = node.depth - tuning::null_reduction - node.depth / tuning::null_depth_per_ply -
                    eval_reduction;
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
  const int probcut_beta =
      node.beta + tuning::probcut_margin - (node.improving ? tuning::probcut_improving : 0);
  const int depth = node.depth - tuning::probcut_reduction;
  const bool known_to_fail = node.tt_entry.depth > depth && node.tt_entry.score < probcut_beta;
  if (node.depth < tuning::probcut_depth || is_certain(probcut_beta) || known_to_fail)
    return std::nullopt;

  const int needed = probcut_beta - frame(node.ply).static_eval;
  MovePicker picker(node.position, histories_, hints(node));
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
  // Late move pruning.
  if (node.move_count + 1 >=
      (tuning::lmp_base + node.depth * node.depth) / (node.improving ? 1 : 2)) {
    picker.skip_quiets();
  }
  const int history = history_score(node, move);
  const int reduction = base_reduction(node.depth, node.move_count, move.noisy) +
                        (node.improving ? 0 : tuning::when_not_improving);
  const int depth = std::max((node.depth * tuning::ply - reduction +
                              history * tuning::ply / tuning::history_per_pruning_ply) /
                                 tuning::ply,
                             0);
  const int static_eval = frame(node.ply).static_eval;
  const auto gives_check = [&] { return node.position.after(move.move).in_check(); };

  // Futility and SEE pruning of captures.
  if (move.noisy) {
    const int futility_value = static_eval + tuning::noisy_futility_base +
                               tuning::futility_per_ply * depth +
                               material_gain(node.position, move.move);
    if (!node.in_check && depth <= tuning::noisy_futility_depth && futility_value <= node.alpha &&
        !gives_check()) {
      return true;
    }
    return !see_at_least(
        node.position, move.move,
        -tuning::see_noisy_per_ply * node.depth - history / tuning::history_per_see);
  }

  // Futility and history pruning. Safe checks come early, and are spared.
  const int futility_value = static_eval + tuning::futility_base + tuning::futility_per_ply * depth;
  const bool futile =
      !node.in_check && depth <= tuning::futility_depth && futility_value <= node.alpha;
  const bool bad_history = history < tuning::history_pruning_per_ply * node.depth;
  if ((futile || bad_history) && !gives_check()) {
    if (futile) picker.skip_quiets();
    return true;
  }
  // SEE pruning of quiet moves.
  return !see_at_least(node.position, move.move,
                       -tuning::see_quiet_per_ply_squared * depth * depth);
}

/// Singular extension: the hash move is extended if all others fall well short of it, and gets a
/// negative extension if not. Multi-cut: returns the node's score if other moves beat beta too.
std::optional<int> Worker::singular_extension(const Node& node, const Candidate& move,
                                              int& extension) {
  const TtEntry& tt_entry = node.tt_entry;
  if (node.ply >= 2 * root_depth_ || node.depth < tuning::singular_depth ||
      tt_entry.depth + 3 < node.depth || tt_entry.bound < Bound::lower ||
      is_certain(tt_entry.score)) {
    return std::nullopt;
  }

  const int margin =
      node.tt_pv && !node.pv_node ? tuning::former_pv_singular_percent : tuning::singular_percent;
  const int singular_beta = tt_entry.score - (margin * node.depth + 50) / 100;
  Frame& here = frame(node.ply);
  here.excluded = move.move;
  const int score = search(node.position, node.ply, (node.depth - 1) / 2, singular_beta - 1,
                           singular_beta, node.cut_node);
  here.excluded = Move::null();

  if (score < singular_beta) {
    extension = 1;
    if (!node.pv_node && score < singular_beta - tuning::double_extension_margin) {
      extension = !move.noisy && score < singular_beta - tuning::triple_extension_margin ? 3 : 2;
    }
  } else if (score >= node.beta && !is_certain(score)) {
    return score;
  } else if (tt_entry.score >= node.beta) {
    extension = node.pv_node ? -2 : -3;
  } else if (node.cut_node) {
    extension = -2;
  }
  return std::nullopt;
}

/// The late move reduction in plies, for a move that has just been played.
int Worker::late_move_reduction(const Node& node, const Candidate& move, bool gives_check) {
  const TtEntry& tt_entry = node.tt_entry;
  int amount = base_reduction(node.depth, node.move_count, move.noisy);
  if (node.pv_node) amount += tuning::at_pv_node;
  if (node.cut_node) amount += tuning::at_cut_node;
  if (node.tt_pv) amount += tuning::at_tt_pv;
  if (node.tt_pv && tt_entry.bound != Bound::none && tt_entry.score <= node.alpha) {
    amount += tuning::at_failed_tt_pv;
  }
  if (tt_entry.depth >= node.depth) amount += tuning::below_deep_entry;
  if (!node.improving) amount += tuning::when_not_improving;
  if (gives_check) amount += tuning::for_check;
  if (frame(node.ply + 1).cutoffs > tuning::many_cutoffs) amount += tuning::after_many_cutoffs;
  if (tt_entry.move != Move::null() && node.position.is_capture(tt_entry.move)) {
    amount += tuning::beside_noisy_hash_move;
  }
  if (move.move == frame(node.ply).killer) amount += tuning::for_killer;
  // Where the evaluation has needed much correction, it is not to be trusted.
  amount += tuning::per_correction * std::abs(node.correction);
  amount -= history_score(node, move) /
            (move.noisy ? tuning::noisy_history_per_reduction : tuning::history_per_reduction);
  return amount / tuning::ply;
}

int Worker::history_score(const Node& node, const Candidate& move) {
  return move.noisy ? histories_.capture_history(node.position, move).value()
                    : node.quiets->score(move);
}

}  // namespace sixfold::chess
