#include "sixfold/rubik/files/move_file.hpp"

#include "sixfold/base/text.hpp"
#include "sixfold/records/json.hpp"
#include "sixfold/rubik/facelets.hpp"
#include "sixfold/rubik/files/solution_file.hpp"

namespace sixfold::rubik {
namespace {

std::unexpected<Error> history_too_long() {
  return refuse(ErrorCode::too_large,
                "the history has more than " + std::to_string(max_history_file_bytes) + " bytes");
}

}  // namespace

bool is_json(std::string_view text) { return trim(text).starts_with('{'); }

Result<MoveFile> read_move_file(std::string_view text, const Cube& cube, Lowercase lowercase) {
  if (is_json(text)) {
    auto solution = read_solution(text);
    if (!solution) return std::unexpected(solution.error());
    if (auto sound = check_solution(*solution, cube); !sound) return std::unexpected(sound.error());
    return MoveFile{.stages = std::move(solution->stages), .is_solution = true};
  }
  if (text.size() > max_history_file_bytes) return history_too_long();
  if (const auto utf8 = records::refuse_utf16(text); !utf8) return std::unexpected(utf8.error());
  // A failed export leaves this; a history of no moves is written as a comment.
  if (text.empty()) return refuse(ErrorCode::invalid_file, "the file is empty");
  // Facelets would pass for a formula with no spaces.
  if (parse_facelets(text) &&
      trim(text).substr(0, 4).find_first_of(" \t\r\n") == std::string::npos) {
    return refuse(ErrorCode::invalid_file, "the file holds a cube's facelets, and not moves");
  }
  auto formula = parse_moves(cube.size(), text, lowercase);
  if (!formula && text.contains("\"InputHash\"")) {
    return refuse(ErrorCode::invalid_file, "a solution file must begin with '{'");
  }
  if (!formula) return refuse(ErrorCode::invalid_file, formula.error().message);
  return MoveFile{.stages = {{"history", std::move(formula->moves)}},
                  .depends_on_lowercase = formula->depends_on_lowercase};
}

Result<std::string> write_history(int size, std::span<const Move> moves) {
  if (moves.empty()) return "# no moves";
  std::string text = moves_text(size, moves, Notation::coordinate);
  if (text.size() > max_history_file_bytes) return history_too_long();
  return text;
}

}  // namespace sixfold::rubik
