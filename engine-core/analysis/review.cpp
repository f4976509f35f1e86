#include "sixfold/analysis/review.hpp"

#include <algorithm>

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

}  // namespace

std::string review(const chess::History& history, eval::ChessEvaluator& evaluator) {
  json::array reviewed;
  for (auto rest = history.positions(); !rest.empty();) {
    const auto positions = rest.first(std::min(rest.size(), positions_per_batch));
    rest = rest.subspan(positions.size());
    for (const chess::Glance& glance : chess::glance(positions, evaluator)) {
      const std::size_t ply = reviewed.size();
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
