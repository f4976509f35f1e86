// Quiescence search: captures and promotions are played out, so that no position is evaluated in
// the middle of an exchange.
#include <algorithm>

#include "engine-core/chess/engine/see.hpp"
#include "engine-core/chess/engine/tuning.hpp"
#include "engine-core/chess/engine/worker.hpp"

namespace sixfold::chess {
namespace {

/// After this many captures in one position, only recaptures are tried.
constexpr int qsearch_move_limit = 2;

/// The evaluations know no stalemate. It is looked for where it is both likely and cheap.
bool is_bare_and_stalemated(const Position& position) {
  return !several(position.board().sides[position.turn()]) && legal_moves(position).empty();
}

/// The margin of a fail high at the horizon is not to be trusted in full.
int firm(int score, int beta) {
  return is_certain(score) || is_certain(beta) ? score : (score + beta) / 2;
}

}  // namespace

int Worker::qsearch(const Position& position, int ply, int alpha, int beta, Checks checks) {
  if (const auto score = terminal_score(position, ply)) return *score;
  if (alpha < 0 && can_repeat(position, ply)) {
    alpha = 0;
    if (alpha >= beta) return 0;
  }
  Node node{position, ply, 0, alpha, beta, false};
  probe_tt(node);
  const bool checking = checks == Checks::searched && !node.in_check;
  // An earlier quiescence that failed low may not have tried the checks.
  const bool tt_usable = !checking || node.tt_entry.depth > 0 || node.tt_entry.score >= beta;
  if (!node.pv_node && tt_usable && node.tt_entry.cuts_at(beta)) return node.tt_entry.score;
  if (!node.in_check && is_bare_and_stalemated(position)) return 0;
  if (!shared_->switches.quiescence) {
    return node.in_check && legal_moves(position).empty() ? ply - mate_score : evaluate(position);
  }

  // Stand pat: the side to move need not capture, unless it is in check.
  set_static_eval(node);
  node.best_score = node.eval;
  if (node.best_score >= beta) {
    if (node.tt_entry.evaluation == TtEntry::no_evaluation)
      store_tt(node, 0, 0, Bound::none, Move::null());
    return firm(node.best_score, beta);
  }
  node.alpha = std::max(alpha, node.best_score);
  if (!node.in_check && !checking) return search_captures(node, hints(node));

  const Threats threats = Threats::against(position);
  const QuietHistory quiets = quiet_history(node, threats);
  node.quiets = &quiets;
  MovePicker::Hints with_quiets = hints(node, &threats);
  with_quiets.only_quiet_checks = checking;
  return search_captures(node, with_quiets);
}

int Worker::search_captures(Node& node, const MovePicker::Hints& hints) {
  const int ply = node.ply;
  const int beta = node.beta;
  MovePicker picker(node.position, histories_, hints);
  while (const Candidate* move = picker.next()) {
    if (overlooked(node, *move) || prune_capture(node, *move)) continue;
    const int score = -qsearch(make_move(node, *move), ply + 1, -beta, -node.alpha);
    unmake_move();
    if (stopped_) return 0;
    ++node.move_count;
    if (update_best(node, move->move, score)) break;
    if (node.in_check && node.best_score >= -max_score) picker.skip_quiets();
  }
  if (node.best_score == -infinity) return ply - mate_score;
  if (node.best_score >= beta) node.best_score = firm(node.best_score, beta);
  store_tt(node, 0, node.best_score, node.best_score >= beta ? Bound::lower : Bound::upper,
           node.best_move);
  return node.best_score;
}

/// SEE, move count and delta pruning.
bool Worker::prune_capture(Node& node, const Candidate& move) {
  if (node.best_score < -max_score) return false;
  if (node.in_check || !move.noisy) return !see_at_least(node.position, move.move, 0);
  if (move.move.to() == frame(node.ply - 1).move.move.to() || move.move.kind() == Move::promotion) {
    return false;
  }
  if (node.move_count >= qsearch_move_limit && shared_->switches.ordering) return true;

  const int futility_value = frame(node.ply).static_eval + tuning::delta_margin;
  const int hoped = futility_value + material_gain(node.position, move.move);
  if (hoped <= node.alpha && !node.position.after(move.move).in_check()) {
    node.best_score = std::max(node.best_score, hoped);
    return true;
  }
  if (futility_value > node.alpha || see_at_least(node.position, move.move, 1)) return false;
  node.best_score = std::max(node.best_score, futility_value);
  return true;
}

}  // namespace sixfold::chess
