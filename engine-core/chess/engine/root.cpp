#include "engine-core/chess/engine/root.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "engine-core/chess/engine/tuning.hpp"

namespace sixfold::chess {
namespace {

/// After failing high a move is searched again with up to this many plies less.
constexpr int max_fail_high_reduction = 3;

/// A certain result takes no bias.
int biased(int score, int bias) {
  return is_certain(score) ? score : std::clamp(score + bias, -max_score, max_score);
}

}  // namespace

Root::Root(Worker& worker, std::vector<RootMove> moves, std::size_t lines)
    : worker_(worker), moves_(std::move(moves)), lines_(lines) {}

bool Root::deepen(int depth) {
  // Scores of two depths cannot be ranked together, so several lines advance all or not at all.
  std::vector<RootMove> before;
  if (lines_ > 1 && depth > 1) before = moves_;
  for (std::size_t rank = 0; rank < lines_ && !worker_.stopped(); ++rank)
    aspiration_search(rank, depth);
  if (worker_.stopped() && !before.empty()) moves_ = std::move(before);
  std::ranges::stable_sort(std::span(moves_).first(lines_), std::greater{}, &RootMove::score);
  return !worker_.stopped();
}

/// Brings the best of the moves from `rank` on to that place. An aspiration window around the last
/// score is quicker, and is widened when the search fails low or high.
void Root::aspiration_search(std::size_t rank, int depth) {
  const int expected = moves_[rank].score;
  int window = tuning::aspiration_window + std::abs(expected) / 16;
  const bool narrow = depth >= tuning::aspiration_depth && !is_certain(expected);
  int alpha = narrow ? expected - window : -infinity;
  int beta = narrow ? expected + window : infinity;
  for (int fail_highs = 0;; window += window / 2) {
    const int score = search_from(rank, std::max(depth - fail_highs, 1), alpha, beta);
    if (worker_.stopped() || (score > alpha && score < beta)) return;
    if (score <= alpha) {
      beta = (alpha + beta + 1) / 2;
      alpha = is_certain(score - window) ? -infinity : score - window;
      fail_highs = 0;
    } else {
      beta = is_certain(score + window) ? infinity : score + window;
      fail_highs = is_certain(score) ? 0 : std::min(fail_highs + 1, max_fail_high_reduction);
    }
  }
}

int Root::search_from(std::size_t rank, int depth, int alpha, int beta) {
  const auto moves = std::span(moves_).subspan(rank);
  int best = -infinity;
  for (std::size_t index = 0; index < moves.size() && best < beta; ++index) {
    RootMove& move = moves[index];
    const std::uint64_t nodes_before = worker_.counts().nodes;
    const int low = biased(alpha, -move.bias);
    const int high = std::max(biased(beta, -move.bias), low + 1);
    const int score =
        biased(worker_.search_root_move(move.candidate, static_cast<int>(index), depth, low, high),
               move.bias);
    move.nodes += worker_.counts().nodes - nodes_before;
    if (worker_.stopped()) break;

    best = std::max(best, score);
    if (score <= alpha) continue;
    alpha = move.score = score;
    const auto line = worker_.pv_after_root_move();
    // A score above the window comes without a PV, and the last one is better than none.
    if (score < beta || !line.empty()) move.pv.assign(line.begin(), line.end());
    std::rotate(moves.data(), &move, &move + 1);
  }
  return best;
}

}  // namespace sixfold::chess
