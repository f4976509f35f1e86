#include "engine-core/rubik/files/move_file.hpp"

#include "engine-core/base/text.hpp"
#include "engine-core/base/try.hpp"
#include "engine-core/game/records/json.hpp"
#include "engine-core/rubik/facelets.hpp"
#include "engine-core/rubik/files/history_note.hpp"
#include "engine-core/rubik/files/solution_file.hpp"
#include "engine-core/rubik/validation.hpp"

namespace sixfold::rubik {
namespace {

std::unexpected<Error> history_too_long() {
  return refuse(ErrorCode::too_large,
                "the history has more than " + std::to_string(max_history_file_bytes) + " bytes");
}

}  // namespace

bool is_json(std::string_view text) { return trim(text).starts_with('{'); }

bool looks_like_facelets(std::string_view text) {
  constexpr std::size_t fewest = 6 * min_size * min_size;
  const auto only = [letters = trim(text)](std::string_view alphabet) {
    return letters.size() >= fewest && letters.find_first_not_of(alphabet) == std::string::npos;
  };
  // No move has these letters.
  if (only("WRGYOBwrgyob \t\r\n")) return text.find_first_of("GOgo") != std::string::npos;
  if (!only("URFDLBurfdlb \t\r\n")) return false;
  const std::size_t first_word = trim(text).find_first_of(" \t\r\n");
  if (first_word >= 4) return true;
  // The rows of a 2x2 or a 3x3, each on its own.
  const auto cube = parse_facelets(text);
  return first_word >= 2 && cube && colour_count_faults(*cube).empty();
}

Result<MoveFile> read_move_file(std::string_view text, const Cube& cube, Lowercase lowercase) {
  if (is_json(text)) {
    TRY_ASSIGN(auto solution, read_solution(text));
    TRY(check_solution(solution, cube));
    return MoveFile{.stages = std::move(solution.stages), .is_solution = true};
  }
  if (text.size() > max_history_file_bytes) return history_too_long();
  TRY(records::refuse_utf16(text));
  // A failed export leaves this; a history of no moves is written as a comment.
  if (text.empty()) return refuse(ErrorCode::invalid_file, "the file is empty");
  if (looks_like_facelets(text) && parse_facelets(text)) {
    return refuse(ErrorCode::invalid_file, "the file holds a cube's facelets, and not moves");
  }
  TRY_ASSIGN(const auto note, read_history_note(text));
  if (note && note->size != cube.size()) {
    return refuse(ErrorCode::invalid_file, "the history is for a cube of size " +
                                               std::to_string(note->size) + ", not " +
                                               std::to_string(cube.size()));
  }
  auto formula = parse_moves(cube.size(), text, lowercase);
  if (!formula && text.contains("\"InputHash\"")) {
    return refuse(ErrorCode::invalid_file, "a solution file must begin with '{'");
  }
  if (!formula) return refuse(ErrorCode::invalid_file, formula.error().message);
  if (note) formula->moves = regrouped(*note, formula->moves);
  return MoveFile{.stages = {{"history", std::move(formula->moves)}},
                  .depends_on_lowercase = formula->depends_on_lowercase};
}

Result<std::string> write_history(int size, std::span<const Move> moves,
                                  const std::optional<Cube>& start) {
  std::string text =
      history_note_text(size, start, moves) + moves_text(size, moves, Notation::coordinate);
  if (text.size() > max_history_file_bytes) return history_too_long();
  return text;
}

}  // namespace sixfold::rubik
