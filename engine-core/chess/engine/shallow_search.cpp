#include "engine-core/chess/engine/shallow_search.hpp"

#include <algorithm>
#include <functional>
#include <optional>

#include "engine-core/chess/engine/endgame.hpp"
#include "engine-core/chess/engine/network_evaluation.hpp"
#include "engine-core/chess/engine/see.hpp"
#include "engine-core/chess/moves.hpp"
#include "engine-core/chess/score.hpp"

namespace sixfold::chess {
namespace {

/// How many captures are tried at each ply: after the root's move, after the reply, and so on.
constexpr std::array<std::size_t, 5> widths{3, 2, 1, 1, 1};

struct Node {
  Position position;
  Move move = Move::null();  ///< That led here.
  std::size_t parent = 0;
  int ply = 0;
  bool ended = false;
};

/// The dearest victims first.
std::vector<Move> captures(const Position& position, const MoveList& moves, std::size_t most) {
  std::vector<Move> kept;
  for (const Move move : moves) {
    const bool queens = move.kind() == Move::promotion && move.promoted() == queen;
    const bool noisy = move.kind() == Move::promotion ? queens : position.is_capture(move);
    if (noisy && see_at_least(position, move, 0)) kept.push_back(move);
  }
  std::ranges::stable_sort(kept, std::greater(),
                           [&](Move move) { return material_gain(position, move); });
  kept.resize(std::min(kept.size(), most));
  return kept;
}

/// The roots, and then every node after its parent.
std::vector<Node> grow(std::span<const Position> roots) {
  std::vector<Node> nodes;
  for (const Position& root : roots) nodes.push_back({root});
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    const Node node = nodes[index];
    const MoveList moves = legal_moves(node.position);
    nodes[index].ended = moves.empty();
    if (static_cast<std::size_t>(node.ply) > widths.size()) continue;
    for (const Move move : node.ply == 0 ? std::vector(moves.begin(), moves.end())
                                         : captures(node.position, moves, widths[node.ply - 1])) {
      nodes.push_back({node.position.after(move), move, index, node.ply + 1});
    }
  }
  return nodes;
}

/// What the side to move has without capturing. At the root it must move.
int stand_pat(const Node& node, int network) {
  if (node.ended) return node.position.in_check() ? node.ply - mate_score : 0;
  if (node.ply == 0) return -mate_score;
  return mop_up_score(node.position).value_or(network_evaluation(node.position, network));
}

}  // namespace

eval::ChessBoard network_board(const Position& position) {
  const Board& board = position.board();
  eval::ChessBoard seen;
  for (const Square square : Squares(board.occupied())) {
    const bool own = contains(board.sides[position.turn()], square);
    seen.put(static_cast<int>(position.turn() == white ? square : square ^ 56),
             1 + board.type_at(square) + (own ? 0 : eval::ChessBoard::types));
  }
  return seen;
}

std::vector<ShallowResult> shallow_search(std::span<const Position> positions,
                                          eval::ChessEvaluator& evaluator) {
  const std::vector<Node> nodes = grow(positions);
  std::vector<eval::ChessBoard> boards(nodes.size());
  std::ranges::transform(nodes, boards.begin(), network_board, &Node::position);
  std::vector<std::int32_t> scores(nodes.size());
  evaluator.evaluate(boards, scores);

  std::vector<ShallowResult> results(positions.size());
  for (std::size_t i = 0; i < results.size(); ++i) {
    results[i].network = network_evaluation(positions[i], scores[i]);
  }
  std::ranges::transform(nodes, scores, scores.begin(), stand_pat);
  for (std::size_t i = nodes.size(); i-- > positions.size();) {
    const Node& node = nodes[i];
    scores[node.parent] = std::max(scores[node.parent], -scores[i]);
    if (node.ply == 1) results[node.parent].moves.push_back({node.move, -scores[i]});
  }
  for (std::size_t i = 0; i < results.size(); ++i) {
    results[i].score = scores[i];
    std::ranges::stable_sort(results[i].moves, std::greater(), &ShallowResult::ScoredMove::score);
  }
  return results;
}

}  // namespace sixfold::chess
