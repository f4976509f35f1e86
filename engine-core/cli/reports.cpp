#include "engine-core/cli/reports.hpp"

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "engine-core/chess/engine/engine.hpp"
#include "engine-core/chess/openings/names.hpp"
#include "engine-core/game/chess_game.hpp"

namespace sixfold::cli {

namespace json = boost::json;

namespace {

json::value mate_of(const SearchLine& line) {
  return line.mate ? json::value(*line.mate) : json::value();
}

}  // namespace

std::string game_report(const game::Game& game) {
  json::array notation;
  for (const game::Step& step : game.steps()) notation.emplace_back(step.notation);
  json::object report{{"position", game.position()},
                      {"legal", game.legal_actions().size()},
                      {"notation", notation},
                      {"over", nullptr},
                      {"claim", nullptr},
                      {"places", nullptr}};
  if (const auto claim = game.claim()) report["claim"] = name(*claim);
  if (const auto outcome = game.outcome()) {
    report["over"] = name(outcome->reason);
    report["places"] = json::array(outcome->places.begin(), outcome->places.end());
  }
  return json::serialize(report);
}

std::string search_report(const game::Game& game, const SearchResult& result,
                          const chess::EngineOptions& options) {
  json::array lines;
  for (const SearchLine& line : result.lines) {
    lines.emplace_back(
        json::object{{"score", line.score},
                     {"mate", mate_of(line)},
                     {"actions", json::array(line.actions.begin(), line.actions.end())}});
  }
  const SearchLine& best = result.lines.front();
  json::object report{{"best", best.actions.front()},
                      {"score", best.score},
                      {"mate", mate_of(best)},
                      {"source", name(result.source)},
                      {"depth", result.depth},
                      {"depth_asked", result.depth_asked},
                      {"selective_depth", result.selective_depth},
                      {"nodes", result.nodes},
                      {"nodes_per_second", result.nodes_per_second()},
                      {"tablebase_hits", result.tablebase_hits},
                      {"time_ms", result.time_ms},
                      {"timed_out", result.timed_out},
                      {"evaluations", nullptr},
                      {"opening", nullptr},
                      {"lines", lines}};
  if (game.setup().rules.family == game::Family::chess) {
    const chess::History& history = game::chess_history(game);
    const auto [classical, network] = chess::opinions(history.current(), options);
    report["evaluations"] = json::object{{"classical", classical}, {"network", network}};
    if (const auto opening = chess::OpeningNames::built_in()->find(history)) {
      report["opening"] = json::object{{"eco", opening->eco}, {"name", opening->name}};
    }
  }
  return json::serialize(report);
}

}  // namespace sixfold::cli
