#include "engine-core/chess/engine/tree.hpp"

#include <algorithm>

#include "engine-core/chess/engine/tuning.hpp"
#include "engine-core/chess/tablebases/tablebases.hpp"

namespace sixfold::chess {
namespace {

/// The table does not know the halfmove clock, so this near a draw its scores end no search.
constexpr int distrusted_clock = 90;

/// A tablebase's verdict is kept as if a search this much deeper had found it.
constexpr int tablebase_depth = 6;

constexpr int blunder = 150;

int bonus_for(int depth) {
  return std::min(tuning::bonus_base + tuning::bonus_per_ply * depth, tuning::largest_bonus);
}

}  // namespace

std::vector<Candidate> Tree::root_moves(const Task& task) {
  start(task, nullptr);
  Node root{task.game.current(), 0, 0, -infinity, infinity, false};
  probe(root);
  MovePicker picker(root.position, Wanted::all, experience_, hints(root));
  std::vector<Candidate> moves;
  while (const Candidate* move = picker.next()) moves.push_back(*move);
  return moves;
}

int Tree::search_root_move(const Candidate& move, int tried, int depth, int alpha, int beta) {
  Node root{task_->game.current(), 0, depth, alpha, beta, false};
  root.open = root.on_main_line = root.improving = true;
  root.tried = tried;
  root_depth_ = depth;
  frame(2).cutoffs = 0;
  const Position next = play(root, move);
  const bool drawn = claimable(next, 1);
  take_back();
  if (!drawn) return search_move(root, move, depth - 1);

  // Either side can now claim a draw. In case neither does, a blunder is worth a little less.
  root.alpha = std::min(evaluate(root.position), 0) - blunder;
  root.beta = root.alpha + 1;
  root.tried = 0;
  const bool sound = search_move(root, move, depth - 1) > root.alpha;
  frame(1).line_length = 0;
  return sound ? 0 : -1;
}

std::span<const Move> Tree::line_after_root_move() const {
  return std::span(frame(1).line).first(frame(1).line_length);
}

int Tree::search(const Position& position, int ply, int depth, int alpha, int beta, bool cut) {
  if (depth <= 0) {
    // A pass must not hide a threat of mate.
    const Checks checks = frame(ply - 1).move == Move::null() ? Checks::tried : Checks::left;
    return quiesce(position, ply, alpha, beta, checks);
  }
  if (const auto score = arrive(position, ply)) return *score;
  Node node{position, ply, std::min(depth, max_ply - 1), alpha, beta, cut};

  // No mate from here can be quicker than one that is known already.
  node.alpha = std::max(alpha, ply - mate_score);
  node.beta = std::min(beta, mate_score - ply - 1);
  if (node.alpha >= node.beta) return node.alpha;

  probe(node);
  const bool whole = frame(ply).excluded == Move::null();
  if (whole) {
    if (!node.open && node.entry.depth >= depth && node.entry.settles(node.beta) &&
        position.halfmove_clock() < distrusted_clock) {
      return node.entry.score;
    }
    if (const auto score = probe_tablebases(node)) return *score;
  }

  appraise(node);
  frame(ply + 1).killers = {};
  frame(ply + 2).cutoffs = 0;
  if (whole && !node.open && !node.in_check) {
    if (const auto score = prune_node(node)) return *score;
  }
  if (whole && node.depth >= tuning::unhinted_depth && (node.open || node.cut) &&
      node.entry.move == Move::null() && task_->switches.table) {
    --node.depth;
  }
  return search_moves(node);
}

int Tree::search_moves(Node& node) {
  Frame& here = frame(node.ply);
  MovePicker picker(node.position, Wanted::all, experience_, hints(node));
  if (picker.barren()) return node.in_check ? node.ply - mate_score : 0;

  Failures failures;
  while (const Candidate* move = picker.next()) {
    if (move->move == here.excluded || overlooked(node, *move)) continue;
    if (prune_move(node, *move, picker)) {
      ++node.tried;
      continue;
    }
    int extension = 0;
    if (move->move == node.entry.move) {
      if (const auto score = try_singular(node, extension)) return *score;
    }
    // A check is forcing, so the answer to it is not counted against the depth.
    if (node.in_check && node.ply < 2 * root_depth_) extension = std::max(extension, 1);
    here.double_extensions = frame(node.ply - 1).double_extensions + (extension > 1 ? 1 : 0);

    const int score = search_move(node, *move, node.depth - 1 + extension);
    if (stopped_) return 0;
    ++node.tried;
    if (accept(node, move->move, score)) {
      ++here.cutoffs;
      learn(node, *move, failures);
      break;
    }
    if (failures.size < failures.moves.size()) failures.moves[failures.size++] = *move;
  }

  if (here.excluded != Move::null()) return node.tried == 0 ? node.alpha : node.best;
  if (node.tried == 0) return node.estimate;  // A low level has overlooked every move.
  conclude(node);
  return node.best;
}

/// A move that is not expected to be best first gets the cheap proof that it is not: with a null
/// window, and less deep the later it comes.
int Tree::search_move(const Node& node, const Candidate& move, int depth) {
  const Position next = play(node, move);
  const int ply = node.ply + 1;
  const int alpha = node.alpha;
  int score = 0;
  if (node.depth >= 2 && node.tried >= (node.ply == 0 ? 3 : 1)) {
    const int reduced =
        std::max(std::min(depth - reduction(node, move, next.in_check()), depth), 1);
    score = -search(next, ply, reduced, -alpha - 1, -alpha, true);
    if (score > alpha && reduced < depth) {
      if (node.ply > 0 && score > node.best + tuning::deeper_margin + 2 * depth) ++depth;
      if (node.ply > 0 && score < node.best + tuning::shallower_margin) --depth;
      if (reduced < depth) score = -search(next, ply, depth, -alpha - 1, -alpha, !node.cut);
    }
  } else if (!node.open || node.tried > 0) {
    score = -search(next, ply, depth, -alpha - 1, -alpha, !node.cut);
  }
  if (node.open && (node.tried == 0 || score > alpha)) {
    score = -search(next, ply, depth, -node.beta, -alpha, false);
  }
  take_back();
  return score;
}

/// Notes a move's score. True if it ends the search of the node.
bool Tree::accept(Node& node, Move move, int score) {
  node.best = std::max(node.best, score);
  if (score <= node.alpha) return false;
  node.best_move = move;
  if (node.open) {
    Frame& here = frame(node.ply);
    const Frame& next = frame(node.ply + 1);
    here.line[0] = move;
    std::copy_n(next.line.begin(), next.line_length, here.line.begin() + 1);
    here.line_length = next.line_length + 1;
  }
  if (score >= node.beta) return true;
  node.alpha = score;
  return false;
}

void Tree::learn(const Node& node, const Candidate& best, const Failures& failures) {
  const int bonus = bonus_for(node.depth);
  const Color us = node.position.turn();
  const Context earlier = context(node.ply);
  if (best.noisy) {
    experience_.noisy_record(node.position, best).add(bonus);
  } else {
    experience_.add_to_quiet(us, best, earlier, bonus);
    Killers& killers = frame(node.ply).killers;
    if (killers[0] != best.move) killers = {best.move, killers[0]};
  }
  for (const Candidate& move : std::span(failures.moves).first(failures.size)) {
    if (move.noisy) {
      experience_.noisy_record(node.position, move).add(-bonus);
    } else if (!best.noisy) {
      experience_.add_to_quiet(us, move, earlier, -bonus);
    }
  }
}

/// Keeps the node's result, and what it says about the evaluation.
void Tree::conclude(const Node& node) {
  Bound bound = node.best_move == Move::null() ? Bound::upper : Bound::exact;
  if (node.best >= node.beta) bound = Bound::lower;
  store(node, node.depth, node.best, bound, node.best_move);

  if (node.in_check || is_certain(node.best)) return;
  if (node.best_move != Move::null() && node.position.is_capture(node.best_move)) return;
  const int error = node.best - frame(node.ply).evaluation;
  if (bound != (error > 0 ? Bound::upper : Bound::lower)) {
    experience_.correct(node.position, error, node.depth);
  }
}

std::optional<int> Tree::probe_tablebases(const Node& node) {
  if (task_->tablebases == nullptr) return std::nullopt;
  const auto result = task_->tablebases->probe_wdl(node.position);
  if (!result) return std::nullopt;
  counts_.tablebase_hits.fetch_add(1, std::memory_order_relaxed);

  int score = 0;
  if (*result == Wdl::win) score = tablebase_win - node.ply;
  if (*result == Wdl::loss) score = node.ply - tablebase_win;
  // A mate is better still than the win, so a window that asks for one is searched.
  if ((score > 0 && node.alpha >= score) || (score < 0 && node.beta <= score)) return std::nullopt;
  const Bound bound = score == 0 ? Bound::exact : score > 0 ? Bound::lower : Bound::upper;
  store(node, node.depth + tablebase_depth, score, bound, Move::null());
  return score;
}

}  // namespace sixfold::chess
