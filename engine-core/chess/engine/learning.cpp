// What a worker's histories learn from each node.
#include <algorithm>

#include "engine-core/chess/engine/tuning.hpp"
#include "engine-core/chess/engine/worker.hpp"

namespace sixfold::chess {

QuietHistory Worker::quiet_history(const Node& node, const Threats& threats) {
  const auto before = [&](int plies) { return frame(node.ply - plies).continuation; };
  return histories_.quiets(node.position, threats.all,
                           {before(1), before(2), before(4), before(6)});
}

Corrections Worker::corrections(const Node& node) {
  return histories_.corrections(node.position, frame(node.ply - 1).move, frame(node.ply - 2).move);
}

void Worker::learn_from_cutoff(const Node& node, const Candidate& best,
                               const SearchedMoves& searched) {
  const bool clear = node.best_score > node.beta + tuning::clear_cutoff_margin;
  const int bonus = tuning::history_bonus(node.depth + (clear ? 1 : 0));
  const int malus = tuning::history_malus(node.depth + (clear ? 1 : 0));
  if (best.noisy) {
    histories_.capture_history(node.position, best).add(bonus);
  } else {
    // A first move that cuts near the leaves says little.
    if (node.depth > tuning::shallow_cutoff_depth || searched.size > 0) {
      node.quiets->update(best, bonus);
    }
    frame(node.ply).killer = best.move;
  }
  for (const Candidate& move : std::span(searched.moves).first(searched.size)) {
    if (move.noisy) {
      histories_.capture_history(node.position, move).add(-malus);
    } else if (!best.noisy) {
      node.quiets->update(move, -malus);
    }
  }
}

/// The last move was among the first tried, and is refuted at once.
void Worker::learn_from_tt_cutoff(const Node& node) {
  const Frame& last = frame(node.ply - 1);
  if (node.tt_entry.score >= node.beta && last.quiets != nullptr &&
      last.move_count < tuning::early_moves) {
    last.quiets->update_continuations(last.move, -tuning::history_malus(node.depth));
  }
}

/// The last move has no answer. That says the more, the less it was expected.
void Worker::learn_from_fail_low(const Node& node) {
  const Frame& last = frame(node.ply - 1);
  if (last.quiets == nullptr) return;
  const bool fell = node.best_score < frame(node.ply).static_eval - tuning::fail_low_margin;
  const int surprises = static_cast<int>(node.pv_node || node.cut_node) + static_cast<int>(fell) +
                        static_cast<int>(last.move_count > tuning::late_moves);
  if (surprises == 0) return;
  last.quiets->update(
      last.move, tuning::history_bonus(node.depth) * surprises * tuning::fail_low_percent / 100);
}

/// A quiet move that improves the static evaluation is worth trying early.
void Worker::learn_from_evaluation(const Node& node) {
  const Frame& last = frame(node.ply - 1);
  if (last.quiets == nullptr || last.static_eval == -infinity) return;
  const int gain = tuning::tempo - last.static_eval - frame(node.ply).static_eval;
  last.quiets->butterfly(last.move.move)
      .add(std::clamp(tuning::history_per_gain * gain, -tuning::max_gain_history,
                      tuning::max_gain_history));
}

void Worker::learn_correction(const Node& node, Bound bound) {
  if (node.in_check || is_certain(node.best_score)) return;
  if (node.best_move != Move::null() && node.position.is_capture(node.best_move)) return;
  const int error = node.best_score - frame(node.ply).static_eval;
  if (bound != (error > 0 ? Bound::upper : Bound::lower))
    node.corrections.update(error, node.depth);
}

}  // namespace sixfold::chess
