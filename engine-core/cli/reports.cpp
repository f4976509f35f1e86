#include "sixfold/cli/reports.hpp"

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

namespace sixfold::cli {

namespace json = boost::json;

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

std::string search_report(const SearchResult& result) {
  json::array lines;
  for (const SearchLine& line : result.lines) {
    lines.emplace_back(json::object{
        {"score", line.score}, {"actions", json::array(line.actions.begin(), line.actions.end())}});
  }
  const SearchLine& best = result.lines.front();
  return json::serialize(json::object{{"best", best.actions.front()},
                                      {"score", best.score},
                                      {"depth", result.depth},
                                      {"nodes", result.nodes},
                                      {"time_ms", result.time_ms},
                                      {"timed_out", result.timed_out},
                                      {"lines", lines}});
}

}  // namespace sixfold::cli
