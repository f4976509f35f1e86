// The game interface of engine-core, as JavaScript sees it.

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include "engine-core/game/chess_game.hpp"
#include "engine-core/game/diagram/typed_action.hpp"
#include "engine-core/game/game.hpp"
#include "wasm-client/action_list.hpp"
#include "wasm-client/game_values.hpp"
#include "wasm-client/plain_values.hpp"
#include "wasm-client/setup.hpp"

namespace sixfold::wasm {
namespace {

using emscripten::value_object;
using game::Game;

EMSCRIPTEN_DECLARE_VAL_TYPE(Action)
EMSCRIPTEN_DECLARE_VAL_TYPE(Actions)
EMSCRIPTEN_DECLARE_VAL_TYPE(WholeSetup)
EMSCRIPTEN_DECLARE_VAL_TYPE(RulesList)
EMSCRIPTEN_DECLARE_VAL_TYPE(StepOrError)

struct Outcome {
  std::string reason;
  std::vector<int> places;
};

GameOrError start(const Setup& setup) { return GameOrError(value_or_error(start_game(setup))); }

/// The browser times nobody, so each flag or absence that it meets was judged by a server.
StepOrError play(Game& game, const std::string& text) {
  return StepOrError(value_or_error(game::replay(game, text)));
}

std::string rules_for(const Setup& setup) {
  const auto read = read_setup(setup);
  return read ? game::rules_for(*read).id : text_of(setup, "rules");
}

StepOrError check(const Game& game, const std::string& text) {
  return StepOrError(value_or_error(diagram::check_typed(game, text)));
}

WholeSetup whole_setup(const Game& game) { return WholeSetup(to_js(game.setup())); }

std::vector<int> points(const Game& game) {
  std::vector<int> all;
  for (const game::SideView& side : game.view().sides) all.push_back(side.points);
  return all;
}

RulesList built_in_rules() {
  using emscripten::val;
  const val list = val::array();
  for (const game::Rules& rules : game::built_in_rules()) {
    val info = val::object();
    info.set("id", rules.id);
    info.set("key", rules.key);
    info.set("title", rules.title);
    info.set("family", std::string(rules.family == game::Family::chess ? "chess" : "cube"));
    info.set("lineups", to_js(rules.lineups));
    list.call<void>("push", info);
  }
  return RulesList(list);
}

std::string draw_start(const std::string& rules, unsigned seed) {
  const auto found = game::find_rules(rules);
  return found ? game::draw_start(*found, seed) : "";
}

Actions legal_actions(const Game& game) { return Actions(action_list(game.legal_actions())); }

Action step_view(const Game& game, std::size_t index) {
  const game::ActionView action = game.step_view(index);
  return Action(action_list({&action, 1})[0]);
}

int round(const Game& game) { return game.view().round; }

std::optional<Outcome> outcome(const Game& game) {
  return game.outcome().transform([](const game::Outcome& ended) {
    return Outcome{.reason = std::string(name(ended.reason)), .places = ended.places};
  });
}

std::optional<std::string> claim(const Game& game) {
  return game.claim().transform([](game::EndReason reason) { return std::string(name(reason)); });
}

/// Binds a `char` member as a string.
template <auto member, class T>
void letter_field(value_object<T>& object, const char* field) {
  object.field(
      field, +[](const T& owner) { return Letter{owner.*member}; },
      +[](T& owner, Letter type) { owner.*member = type.letter; });
}

void bind_plain_values() {
  using emscripten::register_type;
  register_type<Letter>("string");
  register_type<std::vector<int>>("number[]");
  register_type<std::vector<game::PieceView>>("PieceView[]");
  register_type<std::vector<game::TargetView>>("TargetView[]");
  register_type<std::vector<game::StackView>>("StackView[]");
  register_type<std::vector<game::SideView>>("SideView[]");
  emscripten::register_optional<std::string>();
  emscripten::register_optional<Outcome>();
}

void bind_view() {
  using game::PieceView, game::TargetView, game::StackView, game::SideView, game::View;
  letter_field<&PieceView::type>(value_object<PieceView>("PieceView")
                                     .field("cell", &PieceView::cell)
                                     .field("side", &PieceView::side)
                                     .field("height", &PieceView::height),
                                 "type");
  letter_field<&TargetView::type>(value_object<TargetView>("TargetView")
                                      .field("cell", &TargetView::cell)
                                      .field("side", &TargetView::side)
                                      .field("anchored", &TargetView::anchored),
                                  "type");
  value_object<StackView>("StackView")
      .field("cell", &StackView::cell)
      .field("label", &StackView::label);
  value_object<SideView>("SideView")
      .field("side", &SideView::side)
      .field("name", &SideView::name)
      .field("armies", &SideView::armies)
      .field("inPlay", &SideView::in_play)
      .field("points", &SideView::points)
      .field("anchors", &SideView::anchors)
      .field("layerTurns", &SideView::layer_turns)
      .field("reserve", &SideView::reserve)
      .field("team", &SideView::team)
      .field("place", &SideView::place)
      .field("income", &SideView::income);
  value_object<View>("View")
      .field("round", &View::round)
      .field("sides", &View::sides)
      .field("pieces", &View::pieces)
      .field("checks", &View::checks)
      .field("core", &View::core)
      .field("targets", &View::targets)
      .field("stacks", &View::stacks)
      .field("goal", &View::goal)
      .field("lastRound", &View::last_round)
      .field("matedBy", &View::mated_by);
}

void bind_game() {
  emscripten::register_type<Setup>(setup_type);
  emscripten::register_type<WholeSetup>(whole_setup_type);
  emscripten::register_type<RulesList>(
      "{id: string, key: string, title: string, family: 'chess' | 'cube', lineups: Lineup[]}[]");
  emscripten::register_type<GameOrError>("Game | Error");
  emscripten::register_type<StepOrError>("Step | Error");
  emscripten::register_type<Action>(action_type);
  emscripten::register_type<Actions>("ReturnType<Game['stepView']>[]");
  value_object<game::Step>("Step")
      .field("side", &game::Step::side)
      .field("action", &game::Step::action)
      .field("notation", &game::Step::notation)
      .field("ruling", &game::Step::ruling);
  value_object<game::Lineup>("Lineup")
      .field("sides", &game::Lineup::sides)
      .field("rounds", &game::Lineup::rounds)
      .field("goal", &game::Lineup::goal);
  value_object<Outcome>("Outcome")
      .field("reason", &Outcome::reason)
      .field("places", &Outcome::places);
  emscripten::class_<Game>("Game")
      .function("setup", &whole_setup)
      .function("points", &points)
      .function("seats", &Game::seats)
      .function("inPlay(side)", &Game::in_play)
      .function("turn", &Game::turn)
      .function("round", &round)
      .function("position", &Game::position)
      .function("view", &Game::view)
      .function("outcome", &outcome)
      .function("claim", &claim)
      .function("legalActions", &legal_actions)
      .function("check(text)", &check)
      .function("play(action)", &play)
      .function("undo", &Game::undo)
      .function("stepView(index)", &step_view)
      .function("perft(depth)", &Game::perft);
  emscripten::function("start(setup)", &start);
  emscripten::function("rulesFor(setup)", &rules_for);
  emscripten::function("builtInRules", &built_in_rules);
  emscripten::function("drawStart(rules, seed)", &draw_start);
}

}  // namespace

EMSCRIPTEN_BINDINGS(sixfold) {
  bind_plain_values();
  bind_view();
  bind_game();
}

}  // namespace sixfold::wasm
