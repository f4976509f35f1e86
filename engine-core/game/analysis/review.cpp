#include "engine-core/game/analysis/review.hpp"

#include <algorithm>
#include <functional>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "engine-core/chess/engine/shallow_search.hpp"
#include "engine-core/chess/notation.hpp"
#include "engine-core/chess/score.hpp"

namespace sixfold::analysis {
namespace {

namespace json = boost::json;

/// Most games make one batch, and the longest do not take much memory.
constexpr std::size_t positions_per_batch = 256;

json::object move_json(const chess::Position& position,
                       const chess::ShallowResult::ScoredMove& scored) {
  json::object out{{"action", chess::to_uci(scored.move, position.variant())},
                   {"notation", chess::to_san(position, scored.move)},
                   {"score", scored.score}};
  if (const auto mate = chess::mate_in_moves(scored.score)) out["mate"] = *mate;
  return out;
}

/// A shallow search knows nothing of repetitions, the move counters or dead material, so this tells
/// it of a draw by one of them in the game's last position.
void mark_final_draw(chess::ShallowResult& found, const chess::History& history, std::size_t ply) {
  const auto moves = history.moves();
  if (ply == moves.size()) {
    found.score = 0;
    found.moves.clear();
  } else if (ply + 1 == moves.size()) {
    using ScoredMove = chess::ShallowResult::ScoredMove;
    std::ranges::find(found.moves, moves.back(), &ScoredMove::move)->score = 0;
    std::ranges::stable_sort(found.moves, std::greater(), &ScoredMove::score);
    found.score = found.moves.front().score;
  }
}

bool ends_drawn(const chess::History& history) {
  const auto ending = history.ending();
  return ending ? ending != chess::Ending::checkmate : history.claim().has_value();
}

}  // namespace

void Review::advance(eval::ChessEvaluator& evaluator) {
  const bool drawn = ends_drawn(history_);
  const auto batch =
      history_.positions().subspan(ply_, std::min(positions_left(), positions_per_batch));
  for (chess::ShallowResult& found : chess::shallow_search(batch, evaluator)) {
    const std::size_t ply = ply_++;
    if (drawn) mark_final_draw(found, history_, ply);
    const chess::Position& position = history_.positions()[ply];
    json::object out{{"side", position.turn() == chess::white ? 1 : 2},
                     {"network", found.network},
                     {"score", found.score}};
    if (!found.moves.empty()) out["best"] = move_json(position, found.moves.front());
    if (ply < history_.moves().size()) {
      out["played"] =
          move_json(position, *std::ranges::find(found.moves, history_.moves()[ply],
                                                 &chess::ShallowResult::ScoredMove::move));
    }
    positions_.append(ply == 0 ? "" : ",").append(json::serialize(out));
  }
}

}  // namespace sixfold::analysis
