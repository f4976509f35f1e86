#include "engine-core/base/text.hpp"
#include "engine-core/cube/notation.hpp"
#include "engine-core/cube/setup.hpp"
#include "engine-core/game/game.hpp"
#include "tests/fuzz/targets.hpp"

namespace sixfold::fuzz {

bool cube_position(std::string_view input) {
  bool any = false;
  for (const auto& profile : cube::built_in_profiles()) {
    auto position = cube::read_position(profile, input);
    if (!accepted(position)) continue;
    any = true;
    const std::string text = position->text();
    const auto again = read_back(cube::read_position(profile, text));
    require(again.text() == text && again.hash() == position->hash(), "a position reads back");

    const auto actions = position->actions();
    require(std::ssize(actions) == position->count_actions(), "the count is that of the list");
    require(!actions.empty(), "a game that goes on has an action");
    position->play(actions[position->hash() % actions.size()]);
    position->undo();
    require(position->text() == text && position->hash() == again.hash(), "undo restores all");
  }
  return any;
}

bool cube_action(std::string_view input) {
  const auto lines = split(input, '\n');
  const auto rules = game::find_rules(lines[0]);
  if (!rules || rules->family != game::Family::cube || lines.size() < 2) return false;
  const auto started = game::start({.rules = *rules, .position = std::string(lines[1])});
  if (!accepted(started)) return false;

  game::Game& game = **started;
  for (std::size_t i = 2; i < lines.size(); ++i) {
    const auto before = game.hash();
    const auto step = game.play(lines[i]);
    if (accepted(step)) game.undo();
    require(game.hash() == before, "a refused or undone step leaves no trace");
    if (!step) continue;
    require(read_back(game.check(step->notation)) == *step, "a step's notation reads back");
    require(read_back(game.play(step->action)) == *step, "a step's machine form reads back");
  }
  return !game.steps().empty();
}

}  // namespace sixfold::fuzz
