#include "engine-core/chess/engine/root.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "engine-core/chess/engine/tuning.hpp"

namespace sixfold::chess {
namespace {

/// After failing high a move is proved with up to this many plies less.
constexpr int most_depth_spared = 3;

/// A certain result takes no bias.
int biased(int score, int bias) {
  return is_certain(score) ? score : std::clamp(score + bias, -max_score, max_score);
}

}  // namespace

Root::Root(Tree& tree, std::vector<RootMove> moves, std::size_t lines)
    : tree_(tree), moves_(std::move(moves)), lines_(lines) {}

bool Root::deepen(int depth) {
  // Scores of two depths cannot be ranked together, so several lines advance all or not at all.
  std::vector<RootMove> before;
  if (lines_ > 1 && depth > 1) before = moves_;
  for (std::size_t rank = 0; rank < lines_ && !tree_.stopped(); ++rank) find_line(rank, depth);
  if (tree_.stopped() && !before.empty()) moves_ = std::move(before);
  std::ranges::stable_sort(std::span(moves_).first(lines_), std::greater{}, &RootMove::score);
  return !tree_.stopped();
}

/// Brings the best of the moves from `rank` on to that place. A narrow window around the last
/// score is quicker, and is widened when the score falls outside it.
void Root::find_line(std::size_t rank, int depth) {
  const int expected = moves_[rank].score;
  int window = tuning::aspiration_window + std::abs(expected) / 16;
  const bool narrow = depth >= tuning::aspiration_depth && !is_certain(expected);
  int alpha = narrow ? expected - window : -infinity;
  int beta = narrow ? expected + window : infinity;
  for (int spared = 0;; window += window / 2) {
    const int score = search_from(rank, std::max(depth - spared, 1), alpha, beta);
    if (tree_.stopped() || (score > alpha && score < beta)) return;
    if (score <= alpha) {
      beta = (alpha + beta + 1) / 2;
      alpha = is_certain(score - window) ? -infinity : score - window;
      spared = 0;
    } else {
      beta = is_certain(score + window) ? infinity : score + window;
      spared = is_certain(score) ? 0 : std::min(spared + 1, most_depth_spared);
    }
  }
}

int Root::search_from(std::size_t rank, int depth, int alpha, int beta) {
  const auto moves = std::span(moves_).subspan(rank);
  int best = -infinity;
  for (std::size_t index = 0; index < moves.size() && best < beta; ++index) {
    RootMove& move = moves[index];
    const std::uint64_t nodes_before = tree_.counts().nodes;
    const int low = biased(alpha, -move.bias);
    const int high = std::max(biased(beta, -move.bias), low + 1);
    const int score =
        biased(tree_.search_root_move(move.candidate, static_cast<int>(index), depth, low, high),
               move.bias);
    move.nodes += tree_.counts().nodes - nodes_before;
    if (tree_.stopped()) break;

    best = std::max(best, score);
    if (score <= alpha) continue;
    alpha = move.score = score;
    const auto line = tree_.line_after_root_move();
    // A score above the window comes without a line, and the last one is better than none.
    if (score < beta || !line.empty()) move.line.assign(line.begin(), line.end());
    std::rotate(moves.data(), &move, &move + 1);
  }
  return best;
}

}  // namespace sixfold::chess
