#include "wasm-client/pgn_values.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include <emscripten/em_js.h>

#include "engine-core/chess/fen.hpp"
#include "engine-core/chess/notation.hpp"
#include "engine-core/chess/pgn/pgn_reader.hpp"
#include "engine-core/game/chess_game.hpp"
#include "wasm-client/setup.hpp"

namespace sixfold::wasm {

// Each call through `val` costs as much as reading a move, so a move without notes takes only one.
// clang-format off
EM_JS_DEPS(pgn_values, "$Emval,$UTF8ToString")

EM_JS(void, push_bare_move, (emscripten::EM_VAL list, const char* action, const char* notation), {
  Emval.toValue(list).push({
    action: UTF8ToString(action),
    notation: UTF8ToString(notation),
    comment: "",
    nags: [],
    variations: [],
  });
})

EM_JS(bool, is_bare_move, (emscripten::EM_VAL move), {
  const {comment, nags, clockMs, variations} = Emval.toValue(move);
  return !comment && clockMs === undefined && nags.length + variations.length === 0;
})
// clang-format on

namespace {

using chess::PgnLine, chess::PgnMove, chess::Position;
using emscripten::val;

std::vector<val> items(const val& array) { return emscripten::vecFromJSArray<val>(array); }

val line_to_js(const PgnLine& line, Position position) {
  const val moves = val::array();
  for (std::size_t index = 0; index < line.moves.size(); ++index) {
    const PgnMove& move = line.moves[index];
    push_bare_move(moves.as_handle(), to_uci_or_null(move.move, position.variant()).c_str(),
                   to_san(position, move.move).c_str());
    if (!move.comment.empty()) moves[index].set("comment", move.comment);
    for (const int nag : move.nags) moves[index]["nags"].call<void>("push", nag);
    if (move.clock_ms) moves[index].set("clockMs", static_cast<double>(*move.clock_ms));
    for (const PgnLine& other : move.variations) {
      moves[index]["variations"].call<void>("push", line_to_js(other, position));
    }
    position = position.after(move.move);
  }
  val object = val::object();
  object.set("comment", line.comment);
  object.set("moves", moves);
  return object;
}

Result<PgnLine> line_from_js(const val& given, Position position, std::size_t nesting) {
  if (nesting > chess::max_pgn_nesting) {
    return refuse(ErrorCode::too_large,
                  "variations nest more than " + std::to_string(chess::max_pgn_nesting) + " deep");
  }
  PgnLine line{.comment = text_of(given, "comment")};
  for (const val& object : items(given["moves"])) {
    const auto legal = parse_move_or_null(position, text_of(object, "action"));
    if (!legal) return std::unexpected(legal.error());
    PgnMove& move = line.moves.emplace_back(PgnMove{.move = *legal});
    if (!is_bare_move(object.as_handle())) {
      move.nags = emscripten::vecFromJSArray<std::uint8_t>(object["nags"]);
      move.comment = text_of(object, "comment");
      if (const val clock = object["clockMs"]; clock.isNumber()) {
        move.clock_ms = static_cast<std::int64_t>(clock.as<double>());
      }
      for (const val& other : items(object["variations"])) {
        auto variation = line_from_js(other, position, nesting + 1);
        if (!variation) return variation;
        move.variations.push_back(std::move(*variation));
      }
    }
    position = position.after(*legal);
  }
  return line;
}

}  // namespace

val pgn_to_js(const chess::PgnGame& game) {
  const bool standard = game.start.variant() == chess::Variant::standard;
  val setup = val::object();
  setup.set("rules", game::find_rules(standard ? "chess" : "chess960")->id);
  setup.set("position", to_fen(game.start));
  const val tags = val::array();
  for (const auto& [name, value] : game.tags) {
    tags.call<void>("push", val::array(std::vector{name, value}));
  }
  val object = val::object();
  object.set("setup", setup);
  object.set("tags", tags);
  object.set("result", game.result);
  object.set("line", line_to_js(game.main_line, game.start));
  return object;
}

Result<chess::PgnGame> pgn_from_js(const val& game) {
  const auto started = start_game(game["setup"]);
  if (!started) return std::unexpected(started.error());
  if ((*started)->setup().rules.family != game::Family::chess) {
    return refuse(ErrorCode::invalid_setup, "PGN is for chess only");
  }
  const Position start = game::chess_history(**started).current();
  return line_from_js(game["line"], start, 0).transform([&](PgnLine line) {
    return chess::PgnGame{start, tags_from_js(game["tags"]), std::move(line),
                          text_of(game, "result")};
  });
}

chess::PgnTags tags_from_js(const val& tags) {
  chess::PgnTags read;
  for (const val& tag : items(tags)) {
    read.emplace_back(tag[0].as<std::string>(), tag[1].as<std::string>());
  }
  return read;
}

}  // namespace sixfold::wasm
