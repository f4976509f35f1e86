// The steps of `Tree` along one line of play, and what it knows on arriving at a position.
#include <algorithm>
#include <utility>

#include "engine-core/chess/engine/classical.hpp"
#include "engine-core/chess/engine/endings.hpp"
#include "engine-core/chess/engine/large_leads.hpp"
#include "engine-core/chess/engine/tree.hpp"
#include "engine-core/chess/engine/tuning.hpp"

namespace sixfold::chess {
namespace {

constexpr std::uint64_t nodes_between_limit_checks = 512;

bool is_dead(const Position& position) {
  const Board& board = position.board();
  return (board.pawns | board.straight) == 0 && !position.has_mating_material(white) &&
         !position.has_mating_material(black);
}

}  // namespace

Tree::Tree(std::shared_ptr<const eval::ChessNetwork> network)
    : network_(std::move(network), max_ply) {}

void Tree::start(const Task& task, std::function<bool()> should_stop) {
  task_ = &task;
  should_stop_ = std::move(should_stop);
  stopped_ = false;
  counts_.nodes = 0;
  counts_.tablebase_hits = 0;
  deepest_ply_ = 0;

  hashes_.clear();
  for (const Position& position : task.game.positions()) hashes_.push_back(position.hash());
  root_index_ = hashes_.size() - 1;
  hashes_.resize(hashes_.size() + max_ply);
  frames_.fill({.sequels = experience_.sequels_of_no_move()});

  const Position& root = task.game.current();
  frame(0).reversible_plies = std::min(root.halfmove_clock(), static_cast<int>(root_index_));
  // If nobody has claimed after fifty moves, the game is played on for as long as the laws let it.
  drawing_clock_ =
      root.halfmove_clock() < fifty_move_plies ? fifty_move_plies : seventy_five_move_plies;
  network_.reset();
  const int evaluation = evaluate(root);
  if (!root.in_check()) frame(0).evaluation = evaluation;
}

Position Tree::play(const Node& node, const Candidate& move) {
  const Position next = node.position.after(move.move);
  task_->table.prefetch(next.hash());
  network_.push(node.position, move.move);
  Frame& here = frame(node.ply);
  here.move = move.move;
  here.sequels = experience_.sequels_of(node.position.turn(), move);
  frame(node.ply + 1).reversible_plies = std::min(here.reversible_plies + 1, next.halfmove_clock());
  hashes_[root_index_ + node.ply + 1] = next.hash();

  // Only this thread writes the count, so it needs no locked instruction.
  const std::uint64_t nodes = counts_.nodes.load(std::memory_order_relaxed) + 1;
  counts_.nodes.store(nodes, std::memory_order_relaxed);
  if (nodes % nodes_between_limit_checks == 0 && should_stop_()) stopped_ = true;
  return next;
}

Position Tree::pass(const Node& node) {
  const Position next = node.position.after(Move::null());
  task_->table.prefetch(next.hash());
  frame(node.ply).move = Move::null();
  frame(node.ply).sequels = experience_.sequels_of_no_move();
  frame(node.ply + 1).reversible_plies = 0;
  hashes_[root_index_ + node.ply + 1] = next.hash();
  return next;
}

/// The score of a position that needs no search.
std::optional<int> Tree::arrive(const Position& position, int ply) {
  frame(ply).line_length = 0;
  deepest_ply_ = std::max(deepest_ply_, ply);
  // `search_root_move` deals with a draw one ply from the root.
  if (stopped_ || is_dead(position) || (ply > 1 && claimable(position, ply))) return 0;
  if (ply >= max_ply - 1) return evaluate(position);
  return std::nullopt;
}

/// Within the line one repetition counts: a side that wants it once can have it again.
bool Tree::claimable(const Position& position, int ply) const {
  if (position.halfmove_clock() >= drawing_clock_) {
    return !position.in_check() || !legal_moves(position).empty();
  }
  bool seen = false;
  for (int back = 4; back <= frame(ply).reversible_plies; back += 2) {
    if (hashes_[root_index_ + ply - back] != position.hash()) continue;
    if (back <= ply || seen) return true;
    seen = true;
  }
  return false;
}

int Tree::evaluate(const Position& position) {
  if (const auto score = mating_score(position)) return *score;
  return task_->classical ? tempered(position, classical_score(position, task_->switches))
                          : network_evaluation(position, network_.score(position));
}

void Tree::appraise(Node& node) {
  Frame& here = frame(node.ply);
  if (node.in_check) {
    here.evaluation = -infinity;
    return;
  }
  node.raw_evaluation = node.entry.evaluation;
  if (node.raw_evaluation == Entry::no_evaluation) node.raw_evaluation = evaluate(node.position);

  const int idle = std::min(node.position.halfmove_clock(), fifty_move_plies);
  const int faded = node.raw_evaluation * (tuning::fading_plies - idle) / tuning::fading_plies;
  here.evaluation =
      std::clamp(faded + experience_.correction(node.position), -max_score, max_score);
  const bool table_knows = !is_certain(node.entry.score) && node.entry.settles(here.evaluation);
  node.estimate = table_knows ? node.entry.score : here.evaluation;

  int earlier = frame(node.ply - 2).evaluation;
  if (earlier == -infinity) earlier = frame(node.ply - 4).evaluation;
  node.improving = here.evaluation > earlier;
}

void Tree::probe(Node& node) const {
  if (!task_->switches.table) return;
  node.entry = task_->table.probe(node.position.hash(), node.ply);
  node.on_main_line = node.open || node.entry.on_main_line;
}

void Tree::store(const Node& node, int depth, int score, Bound bound, Move move) {
  if (!task_->switches.table) return;
  task_->table.store(node.position.hash(), node.ply,
                     Entry{.move = move,
                           .score = static_cast<std::int16_t>(score),
                           .evaluation = static_cast<std::int16_t>(node.raw_evaluation),
                           .depth = static_cast<std::uint8_t>(depth),
                           .bound = bound,
                           .on_main_line = node.on_main_line});
}

MovePicker::Hints Tree::hints(const Node& node) {
  return {.hash_move = node.entry.move,
          .killers = frame(node.ply).killers,
          .context = context(node.ply),
          .ordered = task_->switches.ordering};
}

Context Tree::context(int ply) {
  return {frame(ply - 1).sequels, frame(ply - 2).sequels, frame(ply - 4).sequels};
}

bool Tree::overlooked(const Node& node, const Candidate& move) {
  return task_->skill.blindness > 0 && !node.in_check &&
         task_->skill.overlooks(node.position.turn(), move, frame(node.ply - 1).move, task_->seed);
}

}  // namespace sixfold::chess
