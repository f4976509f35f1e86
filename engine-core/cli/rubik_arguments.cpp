#include "engine-core/cli/rubik_arguments.hpp"

#include <filesystem>

#include "engine-core/base/letter_case.hpp"
#include "engine-core/base/text.hpp"
#include "engine-core/cli/files.hpp"
#include "engine-core/rubik/facelets.hpp"
#include "engine-core/rubik/files/state_file.hpp"

namespace sixfold::cli {
namespace {

/// An option whose values name an enumeration's two members, in their order.
template <class Choice>
void add_choice(Command& command, const std::string& name, const std::string& first,
                const std::string& second, Choice& value, const std::string& help) {
  const auto read = [=, &value](std::string_view text) -> Result<void> {
    const std::string word = lower_case(text);
    if (word != first && word != second) {
      return refuse(ErrorCode::invalid_setup,
                    "needs " + first + " or " + second + ", not " + quote(text));
    }
    value = static_cast<Choice>(word == second);
    return {};
  };
  command.custom(name, first + "|" + second, read, help);
}

}  // namespace

void RubikArguments::add_size(Command& command) {
  command.number("N", size, rubik::min_size, rubik::max_size, "The cube's size");
}

void RubikArguments::add_cube(Command& command) {
  command.text("CUBE", cube,
               "Facelets in face or colour letters, a file of them, a .rubik.json file, or -");
}

void RubikArguments::add_moves(Command& command) {
  command.text_or_empty("MOVES", moves, "A formula, in standard or coordinate notation");
  add_lowercase(command);
}

void RubikArguments::add_lowercase(Command& command) {
  add_choice(command, "--lowercase", "slice", "wide", lowercase,
             "Whether r is 2R (the default) or Rw, from the 4x4 up");
}

void RubikArguments::add_notation(Command& command) {
  add_choice(command, "--notation", "standard", "coordinate", notation, "How to print the moves");
}

Result<rubik::Cube> RubikArguments::read_cube() const {
  std::error_code ignored;
  const bool piped = cube == "-";
  if (!piped && cube.find_first_of("./") == std::string::npos &&
      !std::filesystem::exists(cube, ignored)) {
    auto parsed = rubik::parse_facelets(cube);
    if (!parsed) parsed.error().message += " (and no file has this name)";
    return parsed;
  }
  return load(piped ? "/dev/stdin" : cube, rubik::read_cube_file);
}

Result<rubik::Moves> RubikArguments::read_moves() const {
  auto formula = rubik::parse_moves(size, moves, lowercase);
  if (!formula) return refuse(ErrorCode::malformed_action, formula.error().message);
  if (formula->depends_on_lowercase) tell_reading();
  return std::move(formula->moves);
}

void RubikArguments::tell_reading() const {
  tell(lowercase == rubik::Lowercase::slice
           ? "lower-case letters were read as slices (r is 2R); --lowercase wide reads r as Rw"
           : "lower-case letters were read as wide turns (r is Rw)");
}

}  // namespace sixfold::cli
