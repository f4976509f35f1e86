// The end of `Tree`'s lines: captures and promotions are played out, so that no position is judged
// in the middle of an exchange.
#include <algorithm>

#include "engine-core/chess/engine/exchange.hpp"
#include "engine-core/chess/engine/tree.hpp"
#include "engine-core/chess/engine/tuning.hpp"

namespace sixfold::chess {
namespace {

/// After this many captures in one position, only taking back is tried.
constexpr int free_captures = 2;

/// The evaluations know no stalemate. It is looked for where it is both likely and cheap.
bool is_bare_and_stalemated(const Position& position) {
  return !several(position.board().sides[position.turn()]) && legal_moves(position).empty();
}

}  // namespace

int Tree::quiesce(const Position& position, int ply, int alpha, int beta, Checks checks) {
  if (const auto score = arrive(position, ply)) return *score;
  Node node{position, ply, 0, alpha, beta, false};
  probe(node);
  const bool checking = checks == Checks::tried && !node.in_check;
  // An earlier quiescence that failed low may not have tried the checks.
  const bool thorough = !checking || node.entry.depth > 0 || node.entry.score >= beta;
  if (!node.open && thorough && node.entry.settles(beta)) return node.entry.score;
  if (!node.in_check && is_bare_and_stalemated(position)) return 0;
  if (!task_->switches.quiescence) {
    return node.in_check && legal_moves(position).empty() ? ply - mate_score : evaluate(position);
  }

  // The side to move need not capture, unless it is in check.
  appraise(node);
  node.best = node.estimate;
  if (node.best >= beta) {
    if (node.entry.evaluation == Entry::no_evaluation) store(node, 0, 0, Bound::none, Move::null());
    return node.best;
  }
  node.alpha = std::max(alpha, node.best);

  return search_captures(node, checking);
}

int Tree::search_captures(Node& node, bool checking) {
  const int ply = node.ply;
  const int beta = node.beta;
  MovePicker picker(node.position, node.in_check || checking ? Wanted::all : Wanted::noisy,
                    experience_, hints(node));
  if (checking) picker.keep_quiet_checks();
  if (node.in_check && picker.barren()) return ply - mate_score;
  while (const Candidate* move = picker.next()) {
    if (overlooked(node, *move) || prune_capture(node, *move)) continue;
    const int score = -quiesce(play(node, *move), ply + 1, -beta, -node.alpha);
    take_back();
    if (stopped_) return 0;
    ++node.tried;
    if (accept(node, move->move, score)) break;
    if (node.in_check && node.best >= -max_score) picker.skip_quiets();
  }
  store(node, 0, node.best, node.best >= beta ? Bound::lower : Bound::upper, node.best_move);
  return node.best;
}

bool Tree::prune_capture(Node& node, const Candidate& move) {
  if (node.best < -max_score) return false;
  if (node.in_check || !move.noisy) return !exchange_wins(node.position, move.move, 0);
  if (move.move.to() == frame(node.ply - 1).move.to() || move.move.kind() == Move::promotion) {
    return false;
  }
  if (node.tried >= free_captures && task_->switches.ordering) return true;

  const int hope = frame(node.ply).evaluation + tuning::capture_futility;
  if (hope > node.alpha || exchange_wins(node.position, move.move, 1)) return false;
  node.best = std::max(node.best, hope);
  return true;
}

}  // namespace sixfold::chess
