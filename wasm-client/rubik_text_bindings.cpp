// The Rubik cube's notation and files, as JavaScript sees them.

#include <string>
#include <string_view>

#include "engine-core/rubik/facelets.hpp"
#include "engine-core/rubik/files/history_note.hpp"
#include "engine-core/rubik/files/move_file.hpp"
#include "engine-core/rubik/files/solution_file.hpp"
#include "engine-core/rubik/files/state_file.hpp"
#include "engine-core/rubik/notation.hpp"
#include "wasm-client/rubik_values.hpp"

namespace sixfold::wasm {
namespace {

using namespace rubik;

EMSCRIPTEN_DECLARE_VAL_TYPE(Reading)
EMSCRIPTEN_DECLARE_VAL_TYPE(NotationName)
EMSCRIPTEN_DECLARE_VAL_TYPE(FormulaOrError)
EMSCRIPTEN_DECLARE_VAL_TYPE(OriginOrError)

Lowercase lowercase_of(const Reading& reading) {
  return reading.as<std::string>() == "wide" ? Lowercase::wide : Lowercase::slice;
}

/// JavaScript counts a text in UTF-16 units.
int units_in(std::string_view text) {
  int units = 0;
  for (const unsigned char byte : text) {
    if ((byte & 0xC0) != 0x80) units += byte >= 0xF0 ? 2 : 1;
  }
  return units;
}

FormulaOrError parse_formula(int size, const std::string& text, const Reading& reading) {
  const auto formula = parse_moves(size, text, lowercase_of(reading));
  if (!formula) {
    const auto& [offset, length, message] = formula.error();
    val error = js_error(name(ErrorCode::malformed_action), message);
    error.set("start", units_in(std::string_view(text).substr(0, offset)));
    error.set("end", units_in(std::string_view(text).substr(0, offset + length)));
    return FormulaOrError(error);
  }
  val object = val::object();
  object.set("moves", standard_turns(size, formula->moves));
  object.set("dependsOnLowercase", formula->depends_on_lowercase);
  return FormulaOrError(object);
}

std::string text_of(int size, const Moves& moves, const NotationName& notation) {
  const bool coordinate = notation.as<std::string>() == "coordinate";
  return moves_text(size, moves, coordinate ? Notation::coordinate : Notation::standard);
}

Result<Cube> cube_of_facelets(const std::string& text) { return parse_facelets(text); }

Result<Cube> read_cube(const std::string& text) { return read_cube_file(text); }

Result<std::string> write_cube(const Cube& cube, const std::string& created_utc) {
  return write_state({.cube = cube, .source = "Sixfold studio", .created_utc = created_utc});
}

/// What a `.rubikmoves` file holds. An unfinished solution is for the solver to resume.
struct OpenedMoves {
  Stages stages;
  bool is_solution = false;
  bool unfinished = false;
  bool depends_on_lowercase = false;
};

Result<OpenedMoves> read_moves(const std::string& text, const Cube& cube, const Reading& reading) {
  if (is_json(text)) {
    const auto file = read_solution(text);
    if (!file) return std::unexpected(file.error());
    if (!file->complete) {
      return check_resumable(*file, cube).transform([&] {
        return OpenedMoves{.stages = in_standard_turns(cube.size(), file->stages),
                           .is_solution = true,
                           .unfinished = true};
      });
    }
  }
  return read_move_file(text, cube, lowercase_of(reading)).transform([&](const MoveFile& file) {
    return OpenedMoves{.stages = in_standard_turns(cube.size(), file.stages),
                       .is_solution = file.is_solution,
                       .depends_on_lowercase = file.depends_on_lowercase};
  });
}

/// What a history records of the cube that it was played on.
OriginOrError history_origin(const std::string& text) {
  const auto note = read_history_note(text);
  if (!note) return OriginOrError(js_error(name(note.error().code), note.error().message));
  val object = val::object();
  if (*note) object.set("size", (*note)->size);
  if (*note && (*note)->start) object.set("start", *(*note)->start);
  return OriginOrError(object);
}

bool holds_facelets(const std::string& text) { return looks_like_facelets(text); }

Result<std::string> history_file(const Cube& start, const Moves& moves) {
  return write_history(start.size(), moves, start);
}

Result<std::string> solution_file(const Cube& start, const Stages& stages) {
  return write_solution(record_solution(start, stages));
}

}  // namespace

EMSCRIPTEN_BINDINGS(sixfold_rubik_text) {
  using emscripten::function;
  using emscripten::register_type;
  register_type<Reading>("'slice' | 'wide'");
  register_type<NotationName>("'standard' | 'coordinate'");
  register_type<FormulaOrError>(
      "{moves: Uint32Array, dependsOnLowercase: boolean} | (Error & {start: number, end: number})");
  register_type<Result<Cube>>((std::string(cube_type) + " | Error").c_str());
  register_type<OriginOrError>(
      ("{size?: number, start?: " + std::string(cube_type) + "} | Error").c_str());
  register_type<Result<std::string>>("string | Error");
  register_type<Result<OpenedMoves>>("OpenedMoves | Error");
  emscripten::value_object<OpenedMoves>("OpenedMoves")
      .field("stages", &OpenedMoves::stages)
      .field("isSolution", &OpenedMoves::is_solution)
      .field("unfinished", &OpenedMoves::unfinished)
      .field("dependsOnLowercase", &OpenedMoves::depends_on_lowercase);

  emscripten::constant("maxFileBytes", static_cast<int>(max_solution_file_bytes));
  function("parseMoves(size, text, reading)", &parse_formula);
  function("movesText(size, moves, notation)", &text_of);
  function("facelets(cube)", &facelets);
  function("parseFacelets(text)", &cube_of_facelets);
  function("stateHash(cube)", &state_hash);
  function("readState(text)", &read_cube);
  function("writeState(cube, createdUtc)", &write_cube);
  function("readMoves(text, cube, reading)", &read_moves);
  function("historyOrigin(text)", &history_origin);
  function("looksLikeFacelets(text)", &holds_facelets);
  function("writeHistory(start, moves)", &history_file);
  function("writeSolution(start, stages)", &solution_file);
}

}  // namespace sixfold::wasm
