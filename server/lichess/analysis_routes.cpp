// A position in, and the engine's view of it out. Nothing is kept.
#include <array>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include "engine-core/cube/lineup.hpp"
#include "engine-core/game/analysis/report.hpp"
#include "server/lichess/table_calls.hpp"
#include "server/seats/analyses.hpp"
#include "server/seats/hint.hpp"

namespace sixfold::server::bots {
namespace {

AnalysisRequest read_request(const Call& call) {
  AnalysisRequest request;
  call.read_body([&](Fields& body) {
    request.setup.rules = offered_rules(call, body.has("rules") ? body.text("rules") : "chess");
    if (body.has("position")) request.setup.position = body.text("position");
    if (body.has("sides")) request.setup.sides = body.text("sides");
    if (body.has("rounds")) request.setup.rounds = body.integer("rounds", 10, 500);
    if (body.has("goal")) request.setup.goal = body.integer("goal", 0, cube::max_goal);
    if (body.has("actions")) request.actions = body.texts("actions", AnalysisRequest::max_actions);
    if (body.has("lines")) request.lines = body.integer("lines", 1, HintRequest::max_lines);
  });
  return request;
}

Reply analyse(Call& call) {
  Analyses& analyses = call.backend.services.analyses;
  CO_TRY(analyses.require_enabled());
  CO_TRY_ASSIGN(auto report, co_await analyses.analyse(call.caller, read_request(call)));
  co_return json_response(std::move(report));
}

constexpr auto routes = std::to_array<Route>({
    {"POST", "/api/v1/analysis", Access::open, analyse},
});

}  // namespace

std::span<const Route> analysis_routes() { return routes; }

}  // namespace sixfold::server::bots
