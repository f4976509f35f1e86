#include "engine-core/rubik/facelets.hpp"
#include "engine-core/rubik/files/move_file.hpp"
#include "engine-core/rubik/files/solution_file.hpp"
#include "engine-core/rubik/files/state_file.hpp"
#include "engine-core/rubik/replay.hpp"
#include "engine-core/rubik/simplify.hpp"
#include "engine-core/rubik/validation.hpp"
#include "tests/fuzz/targets.hpp"

namespace sixfold::fuzz {
namespace {

using rubik::Cube;

/// Longer formulas are parsed, and not played, to keep the fuzzer quick.
constexpr std::size_t most_played = 300;

void check_moves(int size, const rubik::Moves& moves) {
  Cube cube(size);
  cube.apply(moves);
  require(replayed(Cube(size), simplified(size, moves)) == cube, "simplifying keeps the effect");
  for (const std::string& text : {moves_text(size, moves), read_back(write_history(size, moves))}) {
    const auto again = read_back(read_move_file(text, cube));
    require(replayed(Cube(size), all_moves(again.stages)) == cube, "moves read back alike");
  }
}

}  // namespace

bool rubik_facelets(std::string_view input) {
  const auto cube = rubik::parse_facelets(input);
  if (!accepted(cube)) return false;
  require(read_back(rubik::parse_facelets(facelets(*cube))) == *cube, "facelets read back");
  Cube turned = *cube;
  turned.apply(rubik::face_move(cube->size(), rubik::Face::f, 1, 0, cube->size() / 2));
  require(find_faults(*cube).empty() == find_faults(turned).empty(), "no move mends a fault");
  return true;
}

bool rubik_formula(std::string_view input) {
  if (input.empty()) return false;
  const int choice = static_cast<unsigned char>(input[0]);
  const int size = rubik::min_size + choice % (rubik::max_size - 1);
  input.remove_prefix(1);
  const auto formula = rubik::parse_moves(size, input, static_cast<rubik::Lowercase>(choice / 128));
  if (!formula) {
    require(formula.error().offset + formula.error().length <= input.size(), "a fault has a place");
    return false;
  }
  if (formula->moves.size() <= most_played) check_moves(size, formula->moves);
  return true;
}

bool rubik_state(std::string_view input) {
  const auto file = rubik::read_state(input);
  if (!accepted(file)) return false;
  const auto text = write_state(*file);
  // Indented metadata may outgrow the limit.
  if (!text && text.error().code == ErrorCode::too_large) return true;
  const auto again = read_back(rubik::read_state(read_back(text)));
  require(again.cube == file->cube && again.source == file->source &&
              again.created_utc == file->created_utc && again.metadata == file->metadata,
          "a state file reads back as itself");
  return true;
}

bool rubik_solution(std::string_view input) {
  const auto file = rubik::read_solution(input);
  if (!accepted(file)) return false;
  require(read_back(rubik::read_solution(read_back(write_solution(*file)))) == *file,
          "a solution file reads back as itself");
  accepted(read_move_file(input, Cube(file->size)));
  return true;
}

}  // namespace sixfold::fuzz
