// What `Tree` leaves out, searches less deeply, or searches more deeply.
#include <algorithm>

#include "engine-core/chess/engine/exchange.hpp"
#include "engine-core/chess/engine/tree.hpp"
#include "engine-core/chess/engine/tuning.hpp"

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
int base_reduction(int depth, int tried, bool noisy) {
  const int product = logs[std::min(depth, 63)] * logs[std::min(tried + 1, 63)];
  const int base = noisy ? tuning::noisy_reduction_base : tuning::quiet_reduction_base;
  const int slope = noisy ? tuning::noisy_reduction_per_log : tuning::quiet_reduction_per_log;
  return base + slope * product / (log_unit * log_unit);
}

/// With king and pawns alone, having to move is often a harm, which a null move would miss.
bool has_pieces(const Position& position) {
  const Board& board = position.board();
  return (board.sides[position.turn()] & ~board.pawns & ~board.kings) != 0;
}

}  // namespace

/// The score of a node, off the main line and not in check, whose moves need not all be tried.
std::optional<int> Tree::prune_node(const Node& node) {
  if (is_certain(node.beta) || is_certain(node.alpha)) return std::nullopt;

  const int plies_to_fall = node.depth - (node.improving ? 1 : 0);
  const int surplus =
      plies_to_fall * (tuning::surplus_per_ply + tuning::surplus_per_ply_squared * plies_to_fall);
  if (node.depth <= tuning::surplus_depth && node.estimate - surplus >= node.beta) {
    return (node.estimate + node.beta) / 2;
  }
  if (node.depth <= tuning::razor_depth &&
      node.estimate + tuning::razor_per_ply * node.depth <= node.alpha) {
    const int score = quiesce(node.position, node.ply, node.alpha, node.beta, Checks::tried);
    if (score <= node.alpha) return score;
  }
  if (const auto score = try_null_move(node)) return score;
  return try_probcut(node);
}

/// A side that stays above beta even if it passes will do so with some move.
std::optional<int> Tree::try_null_move(const Node& node) {
  if (node.depth < tuning::null_depth || node.estimate < node.beta ||
      frame(node.ply).evaluation < node.beta || frame(node.ply - 1).move == Move::null() ||
      node.ply < no_null_before_ply_ || !has_pieces(node.position)) {
    return std::nullopt;
  }
  const int for_surplus = std::min((node.estimate - node.beta) / tuning::null_surplus_per_ply,
                                   tuning::null_most_for_surplus);
  const int depth =
      node.depth - tuning::null_reduction - node.depth / tuning::null_depth_per_ply - for_surplus;
  frame(node.ply).double_extensions = frame(node.ply - 1).double_extensions;
  int score = -search(pass(node), node.ply + 1, depth, -node.beta, -node.alpha, !node.cut);
  if (score < node.beta) return std::nullopt;
  if (is_certain(score)) score = node.beta;
  if (node.depth < tuning::null_verified_depth || no_null_before_ply_ > 0) return score;

  // Much hangs on a deep node, so real moves must bear the result out, against zugzwang.
  no_null_before_ply_ = node.ply + std::max(depth * 3 / 4, 1);
  const int verified = search(node.position, node.ply, depth, node.alpha, node.beta, false);
  no_null_before_ply_ = 0;
  return verified >= node.beta ? std::optional(score) : std::nullopt;
}

std::optional<int> Tree::try_probcut(const Node& node) {
  const int bar = node.beta + tuning::probcut_margin;
  const int depth = node.depth - tuning::probcut_reduction;
  const bool known_to_fail = node.entry.depth > depth && node.entry.score < bar;
  if (node.depth < tuning::probcut_depth || is_certain(bar) || known_to_fail) return std::nullopt;

  const int needed = bar - frame(node.ply).evaluation;
  frame(node.ply).double_extensions = frame(node.ply - 1).double_extensions;
  MovePicker picker(node.position, Wanted::noisy, experience_, hints(node));
  while (const Candidate* move = picker.next()) {
    if (overlooked(node, *move) || !exchange_wins(node.position, move->move, needed)) continue;
    const Position next = play(node, *move);
    int score = -quiesce(next, node.ply + 1, -bar, 1 - bar);
    if (score >= bar) score = -search(next, node.ply + 1, depth, -bar, 1 - bar, !node.cut);
    take_back();
    if (stopped_) return 0;
    if (score < bar) continue;
    store(node, depth + 1, score, Bound::lower, move->move);
    return score;
  }
  return std::nullopt;
}

/// Whether a move near the leaves is too late, too far below alpha or too costly to try.
bool Tree::prune_move(const Node& node, const Candidate& move, MovePicker& picker) {
  // Any move may be the one that escapes a loss, or that mates sooner.
  if (node.best < -max_score || node.alpha > max_score || !has_pieces(node.position)) return false;
  if (move.noisy) {
    return !exchange_wins(node.position, move.move, -tuning::noisy_loss_per_ply * node.depth);
  }

  if (node.tried >= (tuning::late_moves + node.depth * node.depth) / (node.improving ? 1 : 2)) {
    picker.skip_quiets();
    return true;
  }
  const int depth =
      std::max(node.depth - base_reduction(node.depth, node.tried, false) / tuning::ply, 0);
  const int hope =
      frame(node.ply).evaluation + tuning::futility_base + tuning::futility_per_ply * depth;
  const bool futile = !node.in_check && depth <= tuning::futility_depth && hope <= node.alpha;
  const bool ill_famed = node.depth <= tuning::bad_record_depth &&
                         record(node, move) < tuning::bad_record_per_ply * node.depth;
  if (futile || ill_famed) return !node.position.after(move.move).in_check();
  return !exchange_wins(node.position, move.move,
                        -tuning::quiet_loss_per_ply_squared * depth * depth);
}

/// Searches the node without its hash move, to learn how much hangs on that move. Returns the
/// node's score if other moves beat beta too.
std::optional<int> Tree::try_singular(const Node& node, int& extension) {
  Frame& here = frame(node.ply);
  const Entry& entry = node.entry;
  if (node.ply >= 2 * root_depth_ || node.depth < tuning::singular_depth ||
      entry.depth + 3 < node.depth || entry.bound < Bound::lower || is_certain(entry.score)) {
    return std::nullopt;
  }

  const int bar = entry.score - tuning::singular_margin_per_ply * node.depth;
  here.excluded = entry.move;
  const int score = search(node.position, node.ply, (node.depth - 1) / 2, bar - 1, bar, node.cut);
  here.excluded = Move::null();

  if (score < bar) {
    const bool far_ahead = !node.open && score < bar - tuning::double_extension_margin &&
                           frame(node.ply - 1).double_extensions < tuning::most_double_extensions;
    extension = far_ahead ? 2 : 1;
  } else if (bar >= node.beta) {
    return bar;
  } else if (entry.score >= node.beta || node.cut) {
    extension = node.open ? -1 : -2;
  }
  return std::nullopt;
}

/// In plies, for a move that has just been played.
int Tree::reduction(const Node& node, const Candidate& move, bool gives_check) {
  const Move hash_move = node.entry.move;
  int amount = base_reduction(node.depth, node.tried, move.noisy);
  if (node.ply == 0) amount += tuning::at_root;
  if (node.cut) amount += tuning::at_cut_node;
  if (node.on_main_line) amount += tuning::on_main_line;
  if (!node.improving) amount += tuning::when_not_improving;
  if (gives_check) amount += tuning::for_check;
  if (frame(node.ply + 1).cutoffs > tuning::many_cutoffs) amount += tuning::after_many_cutoffs;
  if (!move.noisy) {
    if (move.move == frame(node.ply).killers[0]) amount += tuning::for_killer;
    if (hash_move != Move::null() && node.position.is_capture(hash_move)) {
      amount += tuning::beside_noisy_hash_move;
    }
  }
  return (amount - record(node, move) / tuning::record_per_reduction) / tuning::ply;
}

int Tree::record(const Node& node, const Candidate& move) {
  return move.noisy ? experience_.noisy_record(node.position, move).value()
                    : experience_.quiet_record(node.position.turn(), move, context(node.ply));
}

}  // namespace sixfold::chess
