// What engine-core says of a cube game's laws and points, as JavaScript sees it. Of a game of
// chess, each call gives nothing.

#include <string>
#include <vector>

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include "engine-core/game/cube_game.hpp"
#include "engine-core/game/cube_laws.hpp"
#include "engine-core/game/diagram/scoring.hpp"
#include "wasm-client/action_list.hpp"
#include "wasm-client/game_values.hpp"
#include "wasm-client/plain_values.hpp"
#include "wasm-client/setup.hpp"

namespace sixfold::wasm {
namespace {

using diagram::StepMarks;
using emscripten::val;
using game::Game;

EMSCRIPTEN_DECLARE_VAL_TYPE(ScoringMoves)

bool is_cube(const Game& game) { return game.setup().rules.family == game::Family::cube; }

std::vector<std::string> laws_in_brief(const Game& game) {
  return is_cube(game) ? game::laws_in_brief(cube_position(game)) : std::vector<std::string>();
}

val letter(char type) { return val(std::string(type != 0 ? 1 : 0, type)); }

ScoringMoves scoring_moves(const Game& game, int side) {
  const val list = val::array();
  if (!is_cube(game)) return ScoringMoves(list);
  for (const diagram::ScoringMove& move : diagram::scoring_moves(cube_position(game), side)) {
    val entry = val::object();
    entry.set("view", action_list({&move.view, 1})[0]);
    entry.set("notation", move.notation);
    entry.set("mover", letter(move.mover));
    entry.set("victim", letter(move.victim));
    entry.set("points", move.points);
    entry.set("income", move.income);
    entry.set("gain", move.gain());
    entry.set("mates", val::array(move.mates));
    entry.set("safe", move.safe);
    list.call<void>("push", entry);
  }
  return ScoringMoves(list);
}

GameOrError game_as_if_to_move(const Game& game, int side) {
  return GameOrError(value_or_error(game::as_if_to_move(game, side)));
}

/// Takes the step back, and plays it again.
StepMarks last_step_marks(Game& game) {
  if (!is_cube(game) || game.steps().empty() || game.steps().back().ruling) return {};
  const std::string action = game.steps().back().action;
  game.undo();
  const diagram::StepMarker marker(cube_position(game));
  return game.play(action) ? marker.marks(cube_position(game)) : StepMarks();
}

}  // namespace

EMSCRIPTEN_BINDINGS(sixfold_scoring) {
  emscripten::register_type<ScoringMoves>(
      "{view: ReturnType<Game['stepView']>, notation: string, mover: string, victim: string, "
      "points: number, income: number, gain: number, mates: number[], safe: boolean}[]");
  emscripten::value_object<StepMarks>("StepMarks")
      .field("points", &StepMarks::points)
      .field("checks", &StepMarks::checks)
      .field("matedBy", &StepMarks::mated_by)
      .field("matePoints", &StepMarks::mate_points);
  emscripten::function("lawsInBrief(game)", &laws_in_brief);
  emscripten::function("scoringMoves(game, side)", &scoring_moves);
  emscripten::function("asIfToMove(game, side)", &game_as_if_to_move);
  emscripten::function("lastStepMarks(game)", &last_step_marks);
}

}  // namespace sixfold::wasm
