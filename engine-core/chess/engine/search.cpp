#include <algorithm>

#include "engine-core/chess/engine/tuning.hpp"
#include "engine-core/chess/engine/worker.hpp"
#include "engine-core/chess/tablebases/tablebases.hpp"

namespace sixfold::chess {
namespace {

/// The transposition table does not know the halfmove clock, so this near a draw it cuts nothing.
constexpr int tt_cutoff_clock_limit = 90;

/// A tablebase's result is kept as if a search this much deeper had found it.
constexpr int tablebase_depth = 6;

constexpr int blunder = 150;

}  // namespace

std::vector<Candidate> Worker::root_moves(const SharedState& shared) {
  start(shared, nullptr);
  Node root{shared.game.current(), 0, 0, -infinity, infinity, false};
  probe_tt(root);
  const Threats threats = Threats::against(root.position);
  const QuietHistory quiets = quiet_history(root, threats);
  root.quiets = &quiets;
  MovePicker picker(root.position, histories_, hints(root, &threats));
  std::vector<Candidate> moves;
  while (const Candidate* move = picker.next()) moves.push_back(*move);
  return moves;
}

int Worker::search_root_move(const Candidate& move, int move_count, int depth, int alpha,
                             int beta) {
  Node root{shared_->game.current(), 0, depth, alpha, beta, false};
  root.pv_node = root.tt_pv = root.improving = true;
  root.move_count = move_count;
  const QuietHistory quiets = quiet_history(root, Threats::against(root.position));
  root.quiets = &quiets;
  root_depth_ = depth;
  frame(2).cutoffs = 0;
  const Position next = make_move(root, move);
  const bool drawn = claimable(next, 1);
  unmake_move();
  if (!drawn) return search_move(root, move, depth - 1);

  // Either side can now claim a draw. In case neither does, a blunder is worth a little less.
  root.alpha = std::min(evaluate(root.position), 0) - blunder;
  root.beta = root.alpha + 1;
  root.move_count = 0;
  const bool sound = search_move(root, move, depth - 1) > root.alpha;
  frame(1).pv_length = 0;
  return sound ? 0 : -1;
}

std::span<const Move> Worker::pv_after_root_move() const {
  return std::span(frame(1).pv).first(frame(1).pv_length);
}

int Worker::search(const Position& position, int ply, int depth, int alpha, int beta,
                   bool cut_node) {
  // Step 1. Quiescence search at the horizon, and draws.
  if (depth <= 0) {
    // A null move must not hide a threat of mate.
    const Checks checks =
        frame(ply - 1).move.move == Move::null() ? Checks::searched : Checks::skipped;
    return qsearch(position, ply, alpha, beta, checks);
  }
  if (const auto score = terminal_score(position, ply)) return *score;
  Node node{position, ply, std::min(depth, max_ply - 1), alpha, beta, cut_node};

  // Step 2. Mate distance pruning: no mate from here can be quicker than a known one. And a side
  // that can repeat a position has at least a draw.
  node.alpha = std::max(alpha, alpha < 0 && can_repeat(position, ply) ? 0 : ply - mate_score);
  node.beta = std::min(beta, mate_score - ply - 1);
  if (node.alpha >= node.beta) return node.alpha;

  // Step 3. Transposition table and tablebase cutoffs.
  probe_tt(node);
  const bool singular_search = frame(ply).excluded != Move::null();
  if (!singular_search) {
    if (!node.pv_node && node.tt_entry.depth >= depth && node.tt_entry.cuts_at(node.beta) &&
        position.halfmove_clock() < tt_cutoff_clock_limit) {
      learn_from_tt_cutoff(node);
      return node.tt_entry.score;
    }
    if (const auto score = probe_tablebases(node)) return *score;
  }

  // Step 4. Static evaluation.
  set_static_eval(node);
  frame(ply + 1).killer = {};
  frame(ply + 2).cutoffs = 0;
  if (singular_search) return search_moves(node);
  if (!node.in_check) {
    if (node.tt_entry.evaluation == TtEntry::no_evaluation) {
      store_tt(node, 0, 0, Bound::none, Move::null());
    }
    learn_from_evaluation(node);
    // Step 5. Hindsight on the last move's reduction; reverse futility pruning, razoring, null
    // move pruning and ProbCut.
    adjust_depth(node);
    if (!node.pv_node) {
      if (const auto score = prune_node(node)) return *score;
    }
  }
  // Step 6. Internal iterative reduction: a node with no hash move has not mattered so far.
  if (node.depth >= tuning::iir_depth && (node.pv_node || node.cut_node) &&
      node.tt_entry.move == Move::null() && shared_->switches.table) {
    --node.depth;
  }
  return search_moves(node);
}

int Worker::search_moves(Node& node) {
  Frame& here = frame(node.ply);
  const Threats threats = Threats::against(node.position);
  const QuietHistory quiets = quiet_history(node, threats);
  node.quiets = &quiets;
  MovePicker picker(node.position, histories_, hints(node, &threats));
  const Candidate* move = picker.next();
  if (move == nullptr) return node.in_check ? node.ply - mate_score : 0;

  SearchedMoves searched;
  for (; move != nullptr; move = picker.next()) {
    if (move->move == here.excluded || overlooked(node, *move)) continue;
    // Step 7. Late move, futility, history and SEE pruning.
    if (prune_move(node, *move, picker)) {
      ++node.move_count;
      continue;
    }
    // Step 8. Singular extensions.
    int extension = 0;
    if (move->move == node.tt_entry.move && here.excluded == Move::null()) {
      if (const auto score = singular_extension(node, *move, extension)) return *score;
    }

    // Step 9. Search the move. A beta cutoff updates the killer and the histories.
    const int score = search_move(node, *move, node.depth - 1 + extension);
    if (stopped_) return 0;
    ++node.move_count;
    if (update_best(node, move->move, score)) {
      ++here.cutoffs;
      learn_from_cutoff(node, *move, searched);
      break;
    }
    if (searched.size < searched.moves.size()) searched.moves[searched.size++] = *move;
  }

  if (here.excluded != Move::null()) return node.move_count == 0 ? node.alpha : node.best_score;
  if (node.move_count == 0) return node.eval;  // A low level has overlooked every move.
  // Step 10. Update the transposition table and the correction history.
  if (node.best_score >= node.beta && !is_certain(node.best_score) && !is_certain(node.beta)) {
    // The margin of a shallow fail high is not to be trusted in full.
    node.best_score = (node.best_score * node.depth + node.beta) / (node.depth + 1);
  }
  store_result(node);
  return node.best_score;
}

/// Principal variation search: a move that is not expected to be best first gets a null window.
int Worker::search_move(const Node& node, const Candidate& move, int depth) {
  const Position next = make_move(node, move);
  const int ply = node.ply + 1;
  const int alpha = node.alpha;
  int score = 0;
  if (node.depth >= 2 && node.move_count >= (node.ply == 0 ? 2 : 1)) {
    score = search_late_move(node, move, next, depth);
  } else if (!node.pv_node || node.move_count > 0) {
    score = -search(next, ply, depth, -alpha - 1, -alpha, !node.cut_node);
  }
  if (node.pv_node && (node.move_count == 0 || score > alpha)) {
    score = -search(next, ply, depth, -node.beta, -alpha, false);
  }
  unmake_move();
  return score;
}

/// Late move reductions (LMR): the later a move comes, the less depth it gets. A fail high is
/// searched again, and by its margin changes `depth`.
int Worker::search_late_move(const Node& node, const Candidate& move, const Position& next,
                             int& depth) {
  const int ply = node.ply + 1;
  const int alpha = node.alpha;
  const int reduced =
      std::max(std::min(depth - late_move_reduction(node, move, next.in_check()), depth + 1), 1);
  frame(node.ply).reduction = depth - reduced;
  int score = -search(next, ply, reduced, -alpha - 1, -alpha, true);
  frame(node.ply).reduction = 0;
  if (score <= alpha || reduced >= depth) return score;

  if (node.ply > 0 && score > node.best_score + tuning::deeper_margin + depth) ++depth;
  if (node.ply > 0 && score < node.best_score + tuning::shallower_margin) --depth;
  if (reduced < depth) score = -search(next, ply, depth, -alpha - 1, -alpha, !node.cut_node);
  if (!move.noisy && (score <= alpha || score >= node.beta)) {
    node.quiets->update_continuations(
        move, score <= alpha ? -tuning::history_malus(depth) : tuning::history_bonus(depth));
  }
  return score;
}

/// Updates alpha, the best move and the PV. True for a beta cutoff.
bool Worker::update_best(Node& node, Move move, int score) {
  node.best_score = std::max(node.best_score, score);
  if (score <= node.alpha) return false;
  node.best_move = move;
  if (node.pv_node) {
    Frame& here = frame(node.ply);
    const Frame& next = frame(node.ply + 1);
    here.pv[0] = move;
    std::copy_n(next.pv.begin(), next.pv_length, here.pv.begin() + 1);
    here.pv_length = next.pv_length + 1;
  }
  if (score >= node.beta) return true;
  node.alpha = score;
  // With one good move in hand, the others need less depth.
  if (node.depth > 2 && node.depth < tuning::alpha_raise_depth && !is_certain(score)) --node.depth;
  return false;
}

void Worker::store_result(const Node& node) {
  Bound bound = node.best_move == Move::null() ? Bound::upper : Bound::exact;
  if (node.best_score >= node.beta) bound = Bound::lower;
  store_tt(node, node.depth, node.best_score, bound, node.best_move);
  if (bound == Bound::upper) learn_from_fail_low(node);
  learn_correction(node, bound);
}

std::optional<int> Worker::probe_tablebases(const Node& node) {
  if (shared_->tablebases == nullptr) return std::nullopt;
  const auto result = shared_->tablebases->probe_wdl(node.position);
  if (!result) return std::nullopt;
  counts_.tablebase_hits.fetch_add(1, std::memory_order_relaxed);

  int score = 0;
  if (*result == Wdl::win) score = tablebase_win - node.ply;
  if (*result == Wdl::loss) score = node.ply - tablebase_win;
  // A mate is better still than the win, so a window that asks for one is searched.
  if ((score > 0 && node.alpha >= score) || (score < 0 && node.beta <= score)) return std::nullopt;
  const Bound bound = score == 0 ? Bound::exact : score > 0 ? Bound::lower : Bound::upper;
  store_tt(node, node.depth + tablebase_depth, score, bound, Move::null());
  return score;
}

}  // namespace sixfold::chess
