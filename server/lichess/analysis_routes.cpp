// A position in, and the engine's view of it out. Nothing is kept.
#include <array>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include "engine-core/cube/lineup.hpp"
#include "engine-core/game/analysis/report.hpp"
#include "server/lichess/table_calls.hpp"
#include "server/seats/engines.hpp"
#include "server/seats/hint.hpp"

namespace sixfold::server::bots {
namespace {

constexpr std::size_t max_actions = 1000;
constexpr int usual_lines = 3;

struct Request {
  game::Setup setup;
  std::vector<std::string> actions;
  int lines = usual_lines;
};

Request read_request(const Call& call) {
  Request request;
  call.read_body([&](Fields& body) {
    request.setup.rules = offered_rules(call, body.has("rules") ? body.text("rules") : "chess");
    if (body.has("position")) request.setup.position = body.text("position");
    if (body.has("sides")) request.setup.sides = body.text("sides");
    if (body.has("rounds")) request.setup.rounds = body.integer("rounds", 10, 500);
    if (body.has("goal")) request.setup.goal = body.integer("goal", 0, cube::max_goal);
    if (body.has("actions")) request.actions = body.texts("actions", max_actions);
    if (body.has("lines")) request.lines = body.integer("lines", 1, HintRequest::max_lines);
  });
  return request;
}

std::unique_ptr<game::Game> game_of(const Request& request) {
  auto game = game::start(request.setup);
  if (!game) throw ApiError(ApiCode::not_allowed, game.error().message);
  for (const std::string& action : request.actions) {
    const std::string number = std::to_string((*game)->steps().size() + 1);
    if (const auto step = (*game)->play(action); !step) {
      throw ApiError(ApiCode::not_allowed, "action " + number + ": " + step.error().message);
    }
  }
  if (const auto outcome = (*game)->outcome()) {
    throw ApiError(ApiCode::not_allowed,
                   "the game is over in this position: " + std::string(name(outcome->reason)));
  }
  return *std::move(game);
}

std::string answer_text(const game::Game& game, const Finding& found, const Services& services) {
  json::object out =
      json::parse(analysis::report(game, found.search, services.openings, found.opinions))
          .as_object();
  const game::Step best = game.check(found.search.lines.at(0).actions.at(0)).value();
  out["best"] = {{"action", best.action}, {"notation", best.notation}};
  out["position"] = game.position();
  out["turn"] = game.turn();
  return json::serialize(out);
}

Reply analyse(Call& call) {
  Desk& desk = call.backend.desk;
  if (desk.max_analyses == 0) throw ApiError(ApiCode::not_found, "this server analyses nothing");
  const Request request = read_request(call);
  spend(call.backend.rates.analyses_by_address, call.request.address, "analyses from your address");
  auto game = game_of(request);
  if (desk.analyses >= desk.max_analyses) throw ApiError::unavailable();

  const Services& services = call.backend.services;
  const auto think = [&](Completion<std::string> done) {
    ++desk.analyses;
    services.thinkers.ask(
        {std::move(game), Purpose::analysis, Ai{max_level}, request.lines, now()},
        [&, done = std::move(done)](const Question& question, const auto& answer) mutable {
          --desk.analyses;
          if (!answer || answer->found.search.lines.empty()) return done(unavailable());
          done(answer_text(*question.game, answer->found, services));
        });
  };
  co_return json_response(co_await asked<std::string>(think));
}

constexpr auto routes = std::to_array<Route>({
    {"POST", "/api/v1/analysis", Access::open, analyse},
});

}  // namespace

std::span<const Route> analysis_routes() { return routes; }

}  // namespace sixfold::server::bots
