// PGN, game files and the names of openings, as JavaScript sees them.

#include <sstream>
#include <string>
#include <vector>

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include "engine-core/chess/openings/names.hpp"
#include "engine-core/chess/pgn/pgn_reader.hpp"
#include "engine-core/game/chess_game.hpp"
#include "engine-core/game/chess_pgn.hpp"
#include "engine-core/game/records/game_file.hpp"
#include "wasm-client/pgn_values.hpp"
#include "wasm-client/setup.hpp"

namespace sixfold::wasm {
namespace {

using emscripten::val;

EMSCRIPTEN_DECLARE_VAL_TYPE(Setup)
EMSCRIPTEN_DECLARE_VAL_TYPE(Actions)
EMSCRIPTEN_DECLARE_VAL_TYPE(Bytes)
EMSCRIPTEN_DECLARE_VAL_TYPE(Tags)
EMSCRIPTEN_DECLARE_VAL_TYPE(PgnTree)
EMSCRIPTEN_DECLARE_VAL_TYPE(NextTree)
EMSCRIPTEN_DECLARE_VAL_TYPE(TextOrError)
EMSCRIPTEN_DECLARE_VAL_TYPE(RecordOrError)
EMSCRIPTEN_DECLARE_VAL_TYPE(OpeningOrError)

bool is_chess(const game::Game& game) { return game.setup().rules.family == game::Family::chess; }

/// A file's games, one at a time.
class PgnFile {
 public:
  explicit PgnFile(const Bytes& file) : stream_(file.as<std::string>()), reader_(stream_) {}

  NextTree next() {
    const auto game = reader_.next();
    if (!game) return NextTree(val::undefined());
    return NextTree(*game ? pgn_to_js(**game) : to_js(game->error()));
  }

 private:
  std::istringstream stream_;
  chess::PgnReader reader_;
};

TextOrError write_pgn(const PgnTree& game) {
  return TextOrError(value_or_error(pgn_from_js(game).transform(chess::to_pgn)));
}

TextOrError export_pgn(const Setup& setup, const Actions& actions, const Tags& tags) {
  return TextOrError(value_or_error(
      replay_game(setup, actions).and_then([&](const auto& game) -> Result<std::string> {
        if (!is_chess(*game)) return refuse(ErrorCode::invalid_setup, "PGN is for chess only");
        return game::write_pgn(*game, tags_from_js(tags));
      })));
}

RecordOrError read_game_file(const std::string& text) {
  const auto game = records::read_game(text);
  if (!game) return RecordOrError(to_js(game.error()));
  const val actions = val::array();
  for (const game::Step& step : (*game)->steps()) actions.call<void>("push", step.action);
  val record = val::object();
  record.set("setup", to_js((*game)->setup()));
  record.set("actions", actions);
  if (const auto outcome = (*game)->outcome()) {
    record.set("places", val::array(outcome->places.begin(), outcome->places.end()));
  }
  return RecordOrError(record);
}

TextOrError write_game_file(const Setup& setup, const Actions& actions) {
  return TextOrError(value_or_error(replay_game(setup, actions).transform([](const auto& game) {
    return records::write_game(*game);
  })));
}

OpeningOrError find_opening(const Setup& setup, const Actions& actions) {
  const auto game = replay_game(setup, actions);
  if (!game) return OpeningOrError(to_js(game.error()));
  const auto opening = is_chess(**game)
                           ? chess::OpeningNames::built_in()->find(game::chess_history(**game))
                           : std::nullopt;
  if (!opening) return OpeningOrError(val::undefined());
  val object = val::object();
  object.set("eco", opening->eco);
  object.set("name", opening->name);
  return OpeningOrError(object);
}

}  // namespace

EMSCRIPTEN_BINDINGS(sixfold_archive) {
  using emscripten::register_type;
  register_type<Setup>(setup_type);
  register_type<Actions>("readonly string[]");
  register_type<Bytes>("string | Uint8Array");
  register_type<Tags>("readonly (readonly [string, string])[]");
  // A tree's type refers to itself, which embind cannot declare.
  register_type<PgnTree>("object");
  register_type<NextTree>("object | undefined");
  register_type<TextOrError>("string | Error");
  register_type<RecordOrError>((std::string("{setup: ") + whole_setup_type +
                                ", actions: string[], places?: number[]} | Error")
                                   .c_str());
  register_type<OpeningOrError>("{eco: string, name: string} | undefined | Error");
  emscripten::class_<PgnFile>("PgnFile").constructor<const Bytes&>().function("next",
                                                                              &PgnFile::next);
  emscripten::function("writePgn(game)", &write_pgn);
  emscripten::function("exportPgn(setup, actions, tags)", &export_pgn);
  emscripten::function("readGameFile(text)", &read_game_file);
  emscripten::function("writeGameFile(setup, actions)", &write_game_file);
  emscripten::function("findOpening(setup, actions)", &find_opening);
}

}  // namespace sixfold::wasm
