#include "sixfold/analysis/review.hpp"

#include <algorithm>
#include <functional>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "sixfold/chess/engine/glance.hpp"
#include "sixfold/chess/notation.hpp"
#include "sixfold/chess/score.hpp"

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

std::string review(const chess::History& history, eval::ChessEvaluator& evaluator) {
  const bool drawn = ends_drawn(history);
  json::array reviewed;
  for (auto rest = history.positions(); !rest.empty();) {
    const auto positions = rest.first(std::min(rest.size(), positions_per_batch));
    rest = rest.subspan(positions.size());
    for (chess::Glance& glance : chess::glance(positions, evaluator)) {
      const std::size_t ply = reviewed.size();
      if (drawn) mark_final_draw(glance, history, ply);
      const chess::Position& position = history.positions()[ply];
      json::object out{{"side", position.turn() == chess::white ? 1 : 2},
                       {"network", glance.network},
                       {"score", glance.score}};
      if (!glance.moves.empty()) out["best"] = move_json(position, glance.moves.front());
      if (ply < history.moves().size()) {
        out["played"] = move_json(position, *std::ranges::find(glance.moves, history.moves()[ply],
                                                               &chess::Glance::Judged::move));
      }
      reviewed.push_back(std::move(out));
    }
  }
  return json::serialize(json::object{{"positions", std::move(reviewed)}});
}

}  // namespace sixfold::analysis
