#include "engine-core/game/records/game_file.hpp"

#include <algorithm>
#include <utility>

#include "engine-core/base/text.hpp"
#include "engine-core/base/try.hpp"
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
  const json::value* rules = file.find("rules");
  if (rules != nullptr && kind_of(*rules) == json::kind::string)
    return game::find_rules(text_of(*rules));
  if (rules != nullptr && rules->is_object()) return rules_from_json(*rules);
  return refuse(ErrorCode::invalid_file, "give the id of built-in rules, or a whole rules file");
}

std::optional<game::Outcome> read_result(Fields& file) {
  const json::value* given = file.find("result");
  if (given == nullptr || given->is_null()) return std::nullopt;
  auto result = file.object("result");
  if (!result) return std::nullopt;

  const json::value* reason_text = result->find("reason");
  const auto reason = game::end_reason_named(reason_text != nullptr ? text_of(*reason_text) : "");
  if (!reason) result->reject("reason", "a reason for a game's end, such as last-standing");

  const json::value* list = result->find("places");
  std::vector<int> places;
  bool sound = list != nullptr && list->is_array();
  for (std::size_t i = 0; sound && i < list->get_array().size(); ++i) {
    const auto place = int_of(list->get_array()[i]);
    sound = place.has_value();
    places.push_back(place.value_or(0));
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

json::value result_to_json(const std::optional<game::Outcome>& outcome) {
  if (!outcome) return nullptr;
  return json::object{{"reason", name(outcome->reason)},
                      {"places", json::array(outcome->places.begin(), outcome->places.end())}};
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
  TRY_ASSIGN(const auto root, parse_json(text, limits));
  Problems problems;
  Fields file(root, "", problems);
  TRY(check_header(file, format, version));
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
  json::object file{{"format", format},
                    {"version", version},
                    {"rules", setup.rules.id},
                    {"position", setup.position}};
  if (setup.rules.family == game::Family::cube) {
    file["rules"] = rules_to_json(setup.rules);
    file["sides"] = setup.sides;
    file["rounds"] = setup.rounds.value_or(game::Setup::no_round_limit);
    const auto has_goal = [](const game::Lineup& lineup) { return lineup.goal != cube::no_goal; };
    if (setup.goal != cube::no_goal || std::ranges::any_of(setup.rules.lineups, has_goal)) {
      file["goal"] = *setup.goal;
    }
  }
  json::array& steps = file["steps"].emplace_array();
  for (const game::Step& step : game.steps()) steps.emplace_back(step.action);
  file["result"] = result_to_json(game.outcome());
  return json_text(file);
}

}  // namespace sixfold::records
