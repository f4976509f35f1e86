#include "engine-core/game/analysis/review.hpp"

#include <algorithm>
#include <functional>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "engine-core/chess/engine/glance.hpp"
#include "engine-core/chess/notation.hpp"
#include "engine-core/chess/score.hpp"

namespace sixfold::analysis {
namespace {

namespace json = boost::json;

/// Most games make one batch, and the longest do not take much memory.
constexpr std::size_t positions_per_batch = 256;

json::object move_json(const chess::Position& position, const chess::Glance::Judged& judged) {
  json::object out{{"action", chess::to_uci(judged.move, position.variant())},
                   {"notation", chess::to_san(position, judged.move)},
                   {"score", judged.score}};
  if (const auto mate = chess::mate_in_moves(judged.score)) out["mate"] = *mate;
  return out;
}

/// A glance knows nothing of repetitions, the move counters or dead material, so this tells it
/// of a draw by one of them in the game's last position.
void mark_final_draw(chess::Glance& glance, const chess::History& history, std::size_t ply) {
  const auto moves = history.moves();
  if (ply == moves.size()) {
    glance.score = 0;
    glance.moves.clear();
  } else if (ply + 1 == moves.size()) {
    using Judged = chess::Glance::Judged;
    std::ranges::find(glance.moves, moves.back(), &Judged::move)->score = 0;
    std::ranges::stable_sort(glance.moves, std::greater(), &Judged::score);
    glance.score = glance.moves.front().score;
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
  for (chess::Glance& glance : chess::glance(batch, evaluator)) {
    const std::size_t ply = ply_++;
    if (drawn) mark_final_draw(glance, history_, ply);
    const chess::Position& position = history_.positions()[ply];
    json::object out{{"side", position.turn() == chess::white ? 1 : 2},
                     {"network", glance.network},
                     {"score", glance.score}};
    if (!glance.moves.empty()) out["best"] = move_json(position, glance.moves.front());
    if (ply < history_.moves().size()) {
      out["played"] = move_json(position, *std::ranges::find(glance.moves, history_.moves()[ply],
                                                             &chess::Glance::Judged::move));
    }
    positions_.append(ply == 0 ? "" : ",").append(json::serialize(out));
  }
}

}  // namespace sixfold::analysis
