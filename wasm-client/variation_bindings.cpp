// The moves that a variation may hold and a game may not, as JavaScript sees them.

#include <string>

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include "engine-core/chess/fen.hpp"
#include "engine-core/chess/notation.hpp"
#include "engine-core/chess/pgn/pgn.hpp"
#include "engine-core/game/chess_game.hpp"
#include "wasm-client/setup.hpp"

namespace sixfold::wasm {
namespace {

using emscripten::val;

EMSCRIPTEN_DECLARE_VAL_TYPE(ForcedMove)

/// A move in the game's position, with the FEN after it. It may be null, or follow a draw by rule.
ForcedMove forced_move(const game::Game& game, const std::string& text) {
  if (game.setup().rules.family != game::Family::chess) {
    return ForcedMove(to_js(Error{ErrorCode::invalid_setup, "variations are for chess only"}));
  }
  const chess::Position& position = game::chess_history(game).current();
  const auto move = parse_move_or_null(position, text);
  if (!move) return ForcedMove(to_js(move.error()));
  val object = val::object();
  object.set("action", to_uci_or_null(*move, position.variant()));
  object.set("notation", to_san(position, *move));
  object.set("position", to_fen(position.after(*move)));
  return ForcedMove(object);
}

}  // namespace

EMSCRIPTEN_BINDINGS(sixfold_variation) {
  emscripten::register_type<ForcedMove>(
      "{action: string, notation: string, position: string} | Error");
  emscripten::function("forcedMove(game, text)", &forced_move);
}

}  // namespace sixfold::wasm
