// A worker's line of play: making moves, draws, the static evaluation and the transposition table.
#include "engine-core/chess/engine/worker.hpp"

#include <algorithm>
#include <utility>

#include "engine-core/chess/engine/classical.hpp"
#include "engine-core/chess/engine/endgame.hpp"
#include "engine-core/chess/engine/network_evaluation.hpp"
#include "engine-core/chess/engine/tuning.hpp"

namespace sixfold::chess {
namespace {

constexpr std::uint64_t nodes_between_limit_checks = 512;

bool insufficient_material(const Position& position) {
  const Board& board = position.board();
  return (board.pawns | board.straight) == 0 && !position.has_mating_material(white) &&
         !position.has_mating_material(black);
}

}  // namespace

void Worker::start(const SharedState& shared, std::function<bool()> should_stop) {
  shared_ = &shared;
  should_stop_ = std::move(should_stop);
  stopped_ = false;
  counts_.nodes = 0;
  counts_.tablebase_hits = 0;
  selective_depth_ = 0;

  hash_history_.clear();
  for (const Position& position : shared.game.positions()) hash_history_.push_back(position.hash());
  root_index_ = hash_history_.size() - 1;
  hash_history_.resize(hash_history_.size() + max_ply);
  for (int ply = -frames_before_root; ply <= 2; ++ply) {
    frame(ply) = {.continuation = histories_.no_continuation()};
  }

  const Position& root = shared.game.current();
  frame(0).reversible_plies = std::min(root.halfmove_clock(), static_cast<int>(root_index_));
  // If nobody has claimed after fifty moves, the game is played on for as long as the laws let it.
  drawing_clock_ =
      root.halfmove_clock() < fifty_move_plies ? fifty_move_plies : seventy_five_move_plies;
  if (shared.network && !accumulators_) accumulators_.emplace(shared.network, max_ply);
  if (accumulators_) accumulators_->reset();
  const int evaluation = evaluate(root);
  if (!root.in_check()) frame(0).static_eval = evaluation;
}

Position Worker::make_move(const Node& node, const Candidate& move) {
  const Position next = node.position.after(move.move);
  shared_->table.prefetch(next.hash());
  if (accumulators_) accumulators_->push(node.position, move.move);
  Frame& here = frame(node.ply);
  here.sides = node.position.board().sides;
  here.move = move;
  here.quiets = move.noisy ? nullptr : node.quiets;
  here.move_count = node.move_count;
  here.reduction = 0;
  here.continuation = histories_.continuation_of(node.position.turn(), move);
  frame(node.ply + 1).reversible_plies = std::min(here.reversible_plies + 1, next.halfmove_clock());
  hash_history_[root_index_ + node.ply + 1] = next.hash();

  // Only this thread writes the count, so it needs no locked instruction.
  const std::uint64_t nodes = counts_.nodes.load(std::memory_order_relaxed) + 1;
  counts_.nodes.store(nodes, std::memory_order_relaxed);
  if (nodes % nodes_between_limit_checks == 0 && should_stop_()) stopped_ = true;
  return next;
}

Position Worker::make_null_move(const Node& node) {
  const Position next = node.position.after(Move::null());
  shared_->table.prefetch(next.hash());
  Frame& here = frame(node.ply);
  here.move = {};
  here.quiets = nullptr;
  here.reduction = 0;
  here.continuation = histories_.no_continuation();
  frame(node.ply + 1).reversible_plies = 0;
  hash_history_[root_index_ + node.ply + 1] = next.hash();
  return next;
}

/// The score of a position that needs no search.
std::optional<int> Worker::terminal_score(const Position& position, int ply) {
  frame(ply).pv_length = 0;
  selective_depth_ = std::max(selective_depth_, ply);
  // `search_root_move` deals with a draw one ply from the root.
  if (stopped_ || insufficient_material(position) || (ply > 1 && claimable(position, ply)))
    return 0;
  if (ply >= max_ply - 1) return evaluate(position);
  return std::nullopt;
}

/// Within the line one repetition counts: a side that wants it once can have it again.
bool Worker::claimable(const Position& position, int ply) const {
  if (position.halfmove_clock() >= drawing_clock_) {
    return !position.in_check() || !legal_moves(position).empty();
  }
  bool seen = false;
  for (int back = 4; back <= frame(ply).reversible_plies; back += 2) {
    if (hash_history_[root_index_ + ply - back] != position.hash()) continue;
    if (back <= ply || seen) return true;
    seen = true;
  }
  return false;
}

/// Whether one move leads back to a position of the line.
bool Worker::can_repeat(const Position& position, int ply) const {
  const Board& board = position.board();
  const Color us = position.turn();
  for (int back = 3; back <= std::min(frame(ply).reversible_plies, ply); back += 2) {
    const auto& sides = frame(ply - back).sides;
    const Bitboard left = board.sides[us] & ~sides[us];
    if (sides[opponent(us)] != board.sides[opponent(us)] || left == 0 || several(left)) continue;
    const auto move = candidate_for(position, {first(left), first(sides[us] & ~board.sides[us])});
    if (move && position.after(move->move).hash() == hash_history_[root_index_ + ply - back]) {
      return true;
    }
  }
  return false;
}

int Worker::evaluate(const Position& position) {
  if (const auto score = mop_up_score(position)) return *score;
  if (shared_->on_evaluation) shared_->on_evaluation(position);
  return accumulators_ ? network_evaluation(position, accumulators_->score(position))
                       : scale_for_endgame(position, classical_score(position, shared_->switches));
}

void Worker::set_static_eval(Node& node) {
  Frame& here = frame(node.ply);
  if (node.in_check) {
    here.static_eval = -infinity;
    return;
  }
  node.raw_eval = node.tt_entry.evaluation;
  if (node.raw_eval == TtEntry::no_evaluation) node.raw_eval = evaluate(node.position);

  const int halfmoves = std::min(node.position.halfmove_clock(), fifty_move_plies);
  const int damped = node.raw_eval * (tuning::fifty_move_damping_plies - halfmoves) /
                     tuning::fifty_move_damping_plies;
  node.correction = node.corrections.value();
  here.static_eval = std::clamp(damped + node.correction, -max_score, max_score);
  const bool table_knows =
      !is_certain(node.tt_entry.score) && node.tt_entry.cuts_at(here.static_eval);
  node.eval = table_knows ? node.tt_entry.score : here.static_eval;

  int earlier = frame(node.ply - 2).static_eval;
  if (earlier == -infinity) earlier = frame(node.ply - 4).static_eval;
  node.improving = here.static_eval > earlier;
}

void Worker::probe_tt(Node& node) {
  // While the entry is on its way from memory, there is time for what most nodes will need.
  node.corrections = corrections(node);
  for (const auto* entry : node.corrections.entries) __builtin_prefetch(entry);
  if (!shared_->switches.table) return;
  node.tt_entry = shared_->table.probe(node.position.hash(), node.ply);
  node.tt_pv = node.pv_node || node.tt_entry.tt_pv;
  if (const Move move = node.tt_entry.move; move != Move::null()) {
    shared_->table.prefetch(
        node.position.likely_hash_after(move, node.position.board().type_at(move.from())));
  }
}

void Worker::store_tt(const Node& node, int depth, int score, Bound bound, Move move) {
  if (!shared_->switches.table) return;
  shared_->table.store(node.position.hash(), node.ply,
                       TtEntry{.move = move,
                               .score = static_cast<std::int16_t>(score),
                               .evaluation = static_cast<std::int16_t>(node.raw_eval),
                               .depth = static_cast<std::uint8_t>(depth),
                               .bound = bound,
                               .tt_pv = node.tt_pv});
}

/// Without `threats`, only captures are wanted.
MovePicker::Hints Worker::hints(const Node& node, const Threats* threats) {
  return {.hash_move = node.tt_entry.move,
          .killer = frame(node.ply).killer,
          .quiets = threats != nullptr ? node.quiets : nullptr,
          .threats = threats,
          .table = &shared_->table,
          .ordered = shared_->switches.ordering};
}

bool Worker::overlooked(const Node& node, const Candidate& move) {
  return shared_->skill.blindness > 0 && !node.in_check &&
         shared_->skill.overlooks(node.position.turn(), move, frame(node.ply - 1).move.move,
                                  shared_->seed);
}

}  // namespace sixfold::chess
