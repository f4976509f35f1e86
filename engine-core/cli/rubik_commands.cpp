#include <chrono>
#include <filesystem>
#include <format>
#include <iostream>

#include "engine-core/base/try.hpp"
#include "engine-core/cli/commands.hpp"
#include "engine-core/cli/files.hpp"
#include "engine-core/cli/rubik_arguments.hpp"
#include "engine-core/rubik/facelets.hpp"
#include "engine-core/rubik/files/move_file.hpp"
#include "engine-core/rubik/files/state_file.hpp"
#include "engine-core/rubik/scramble.hpp"
#include "engine-core/rubik/simplify.hpp"
#include "engine-core/rubik/validation.hpp"

namespace sixfold::cli {
namespace {

using rubik::Cube;
using rubik::Moves;

struct Arguments : RubikArguments {
  std::string file;
  std::uint64_t seed = 0;
  std::optional<int> length;
  bool reverse = false;
  bool simplify = false;
};

/// Prints the facelets, once the state file is saved if one is asked for.
Result<void> put_cube(const Arguments& given, const Cube& cube) {
  if (!given.save.empty()) {
    const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
    const auto saved = rubik::write_state({cube, "sixfold", std::format("{:%FT%TZ}", now)})
                           .and_then([&](const auto& text) { return save_file(given.save, text); });
    if (!saved) return saved;
  }
  std::cout << facelets(cube) << '\n';
  return {};
}

/// The same for moves and a history file.
Result<void> put_moves(const Arguments& given, const Moves& moves) {
  if (!given.save.empty()) {
    const auto saved = write_history(given.size, moves).and_then([&](const auto& text) {
      return save_file(given.save, text);
    });
    if (!saved) return saved;
  }
  std::cout << moves_text(given.size, moves, given.notation) << '\n';
  return {};
}

Result<void> apply(const Arguments& given) {
  TRY_ASSIGN(auto cube, given.cube.empty() ? Cube(given.size) : given.read_cube());
  if (cube.size() != given.size) {
    return refuse(ErrorCode::invalid_setup,
                  std::format("--from gives a cube of size {}, not {}", cube.size(), given.size));
  }
  TRY_ASSIGN(const auto moves, given.read_moves());
  cube.apply(moves);
  return put_cube(given, cube);
}

Result<void> play(const Arguments& given) {
  TRY_ASSIGN(auto cube, given.read_cube());
  if (std::error_code absent; std::filesystem::equivalent(given.file, given.save, absent)) {
    return refuse(ErrorCode::invalid_setup,
                  "--save would replace the moves with the cube; name a .rubik.json file");
  }
  TRY_ASSIGN(const auto text, read_file(given.file));
  const auto file = read_move_file(text, cube, given.lowercase);
  if (!file) return std::unexpected(in_file(given.file, file.error()));
  if (file->depends_on_lowercase) given.tell_reading();
  cube.apply(all_moves(file->stages));
  return put_cube(given, cube);
}

Result<void> hash(const Arguments& given) {
  return given.read_cube().transform(
      [](const Cube& cube) { std::cout << state_hash(cube) << '\n'; });
}

Result<void> check(const Arguments& given) {
  TRY_ASSIGN(const auto cube, given.read_cube());
  const auto faults = find_faults(cube);
  for (const rubik::Fault& fault : faults) {
    tell(std::string(name(fault.kind)) + ": " + fault.message);
  }
  if (!faults.empty()) return refuse(ErrorCode::invalid_setup, "the cube cannot be solved");
  std::cout << (cube.solved() ? "solved\n" : "solvable\n");
  return {};
}

Result<void> rewrite(const Arguments& given) {
  auto moves = given.read_moves();
  if (!moves) return std::unexpected(moves.error());
  if (given.simplify) moves = simplified(given.size, *moves);
  return put_moves(given, given.reverse ? inverse(*moves) : *moves);
}

Result<void> scramble(const Arguments& given) {
  const int length = given.length.value_or(rubik::usual_scramble_length(given.size));
  return put_moves(given, rubik::scramble(given.size, given.seed, length));
}

Result<void> random(const Arguments& given) {
  return put_cube(given, rubik::random_cube(given.size, given.seed));
}

}  // namespace

void add_rubik(Command& program) {
  Command rubik = program.add_command("rubik", "Turn, check and solve Rubik cubes of size 2 to 32");
  auto& given = rubik.make<Arguments>();
  const auto add = [&](const char* name, const char* help, Result<void> (*run)(const Arguments&)) {
    Command command = rubik.add_command(name, help);
    command.on_run([&given, run] { return run(given); });
    return command;
  };
  const auto prints_cube = [&given](Command& command) {
    command.text("--save", given.save, "Also write the cube to this .rubik.json file");
  };
  const auto prints_moves = [&given](Command& command) {
    given.add_notation(command);
    command.text("--save", given.save, "Also write the moves to this .rubikmoves file");
  };
  const auto draws = [&given](Command& command) {
    given.add_size(command);
    command.number("--seed", given.seed, 0, Command::no_most, "Which one; 0 by default");
  };

  Command command = add("apply", "Print the facelets after some moves", apply);
  given.add_size(command);
  given.add_moves(command);
  command.text("--from", given.cube, "The cube to start from, if not a solved one");
  prints_cube(command);

  add_rubik_solve(rubik);

  command = add("hash", "Print a cube's state hash", hash);
  given.add_cube(command);

  command = add("check", "Say whether a cube can be solved, or list its faults", check);
  given.add_cube(command);

  command = add("play", "Print the facelets after the moves of a file", play);
  given.add_cube(command);
  command.text("FILE", given.file, "A .rubikmoves file of either kind");
  given.add_lowercase(command);
  prints_cube(command);

  command = add("moves", "Print a formula with its groups expanded", rewrite);
  given.add_size(command);
  given.add_moves(command);
  command.flag("--reverse", given.reverse, "Print the moves that undo it");
  command.flag("--simplify", given.simplify, "Join and cancel neighbouring turns");
  prints_moves(command);

  command = add("scramble", "Print the scramble of a seed", scramble);
  draws(command);
  command.number("--length", given.length, 0, rubik::max_formula_moves, "How many turns");
  prints_moves(command);

  command = add("random", "Print the facelets of a seed's random state", random);
  draws(command);
  prints_cube(command);
}

}  // namespace sixfold::cli
