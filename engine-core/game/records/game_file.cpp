#include "engine-core/game/records/game_file.hpp"

#include <algorithm>
#include <utility>

#include "engine-core/base/text.hpp"
#include "engine-core/cube/lineup.hpp"
#include "engine-core/game/records/fields.hpp"
#include "engine-core/game/records/rules_json.hpp"
#include "engine-core/game/replay.hpp"

namespace sixfold::records {
namespace {

constexpr std::string_view format = "sixfold-game";
constexpr int version = 1;
/// Room for the steps, and for the rules and set-up beside them.
constexpr JsonLimits limits{.bytes = max_game_file_bytes, .values = max_game_file_steps + 256};

std::unexpected<Error> within(const std::string& part, const Error& error) {
  return refuse(error.code, part + ": " + error.message);
}

Result<game::Rules> read_rules_member(Fields& file) {
  const Json* rules = file.find("rules");
  if (rules != nullptr && rules->kind == Json::Kind::string) return game::find_rules(rules->text);
  if (rules != nullptr && rules->kind == Json::Kind::object) return rules_from_json(*rules);
  return refuse(ErrorCode::invalid_file, "give the id of built-in rules, or a whole rules file");
}

std::optional<game::Outcome> read_result(Fields& file) {
  const Json* given = file.find("result");
  if (given == nullptr || given->kind == Json::Kind::null) return std::nullopt;
  auto result = file.object("result");
  if (!result) return std::nullopt;

  const Json* reason_text = result->find("reason");
  const auto reason = game::end_reason_named(reason_text != nullptr ? reason_text->text : "");
  if (!reason) result->reject("reason", "a reason for a game's end, such as last-standing");

  const Json* list = result->find("places");
  std::vector<int> places;
  bool sound = list != nullptr && list->kind == Json::Kind::array;
  for (std::size_t i = 0; sound && i < list->items.size(); ++i) {
    const Json& place = list->items[i];
    sound = place.kind == Json::Kind::integer && std::in_range<int>(place.number);
    places.push_back(static_cast<int>(place.number));
  }
  if (!sound) result->reject("places", "a list of whole numbers");
  result->finish();
  return reason.transform([&](game::EndReason why) { return game::Outcome{why, places}; });
}

std::string describe(const std::optional<game::Outcome>& outcome) {
  if (!outcome) return "a game that goes on";
  std::string places;
  for (const int place : outcome->places) places += ' ' + std::to_string(place);
  return std::string(name(outcome->reason)) + " with the places " + quote(trim(places));
}

Json result_to_json(const std::optional<game::Outcome>& outcome) {
  if (!outcome) return {};
  Json places{.kind = Json::Kind::array};
  for (const int place : outcome->places) places.items.push_back(Json::of(place));
  Json result{.kind = Json::Kind::object};
  result.add("reason", Json::of(std::string(name(outcome->reason))));
  result.add("places", std::move(places));
  return result;
}

Result<std::unique_ptr<game::Game>> replay(const game::Setup& setup,
                                           const std::vector<std::string>& steps) {
  if (steps.size() > max_game_file_steps) {
    return refuse(ErrorCode::too_large,
                  "the file has more than " + std::to_string(max_game_file_steps) + " steps");
  }
  auto game = game::start(setup);
  if (!game) return within("the set-up", game.error());
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (const auto step = game::replay(**game, steps[i]); !step) {
      return within("step " + std::to_string(i + 1) + ", " + quote(steps[i]), step.error());
    }
  }
  return game;
}

}  // namespace

Result<std::unique_ptr<game::Game>> read_game(std::string_view text) {
  const auto json = parse_json(text, limits);
  if (!json) return std::unexpected(json.error());
  Problems problems;
  Fields file(*json, "", problems);
  if (const auto header = check_header(file, format, version); !header) {
    return std::unexpected(header.error());
  }
  const auto rules = read_rules_member(file);
  if (!rules) return within("'rules'", rules.error());

  const game::Setup setup{.rules = *rules,
                          .position = file.string("position").value_or(""),
                          .sides = file.string("sides").value_or(""),
                          .rounds = file.round_limit("rounds"),
                          .goal = file.integer("goal", cube::no_goal, cube::max_goal)};
  file.require("steps");
  const auto steps = file.strings("steps");
  const auto result = read_result(file);
  file.finish();
  if (!problems.empty()) return refuse(ErrorCode::invalid_file, cube::summary(problems));

  auto game = replay(setup, *steps);
  if (game && result && (*game)->outcome() != result) {
    return refuse(ErrorCode::invalid_file, "the result is given as " + describe(result) +
                                               ", but the steps lead to " +
                                               describe((*game)->outcome()));
  }
  return game;
}

std::string write_game(const game::Game& game) {
  const game::Setup& setup = game.setup();
  const bool cube = setup.rules.family == game::Family::cube;
  Json file = file_header(format, version);
  file.add("rules", cube ? rules_to_json(setup.rules) : Json::of(setup.rules.id));
  file.add("position", Json::of(setup.position));
  if (cube) {
    file.add("sides", Json::of(setup.sides));
    file.add("rounds", Json::of(setup.rounds.value_or(game::Setup::no_round_limit)));
    const auto has_goal = [](const game::Lineup& lineup) { return lineup.goal != cube::no_goal; };
    if (setup.goal != cube::no_goal || std::ranges::any_of(setup.rules.lineups, has_goal)) {
      file.add("goal", Json::of(*setup.goal));
    }
  }
  Json steps{.kind = Json::Kind::array};
  for (const game::Step& step : game.steps()) steps.items.push_back(Json::of(step.action));
  file.add("steps", std::move(steps));
  file.add("result", result_to_json(game.outcome()));
  return json_text(file);
}

}  // namespace sixfold::records
