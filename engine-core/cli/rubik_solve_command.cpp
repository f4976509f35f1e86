#include <algorithm>
#include <chrono>
#include <filesystem>
#include <iostream>
#include <stdexcept>

#include "engine-core/base/text.hpp"
#include "engine-core/base/try.hpp"
#include "engine-core/cli/commands.hpp"
#include "engine-core/cli/files.hpp"
#include "engine-core/cli/rubik_arguments.hpp"
#include "engine-core/cli/table_cache.hpp"
#include "engine-core/rubik/files/solution_file.hpp"
#include "engine-core/rubik/simplify.hpp"
#include "engine-core/rubik/solver/solver.hpp"
#include "engine-core/rubik/step_title.hpp"

namespace sixfold::cli {
namespace {

using Stages = std::vector<rubik::Stage>;

struct SolveArguments : RubikArguments {
  std::string resume;
  std::string stop_after;
  bool stages = false;
  bool shorter = false;
};

/// Says what is being done, whenever a second has passed with no word of it.
rubik::Watcher progress_notes() {
  using Clock = std::chrono::steady_clock;
  return [last = Clock::now()](const rubik::Progress& progress) mutable {
    if (Clock::now() - last >= std::chrono::seconds(1)) {
      last = Clock::now();
      tell(rubik::step_title(progress.step) + ": " +
           std::to_string(static_cast<int>(100 * progress.done)) + "%");
    }
    return true;
  };
}

Result<Stages> saved_stages(const std::string& path, const rubik::Cube& cube) {
  if (path.empty()) return Stages{};
  TRY_ASSIGN(auto file, load(path, rubik::read_solution));
  if (auto fits = check_resumable(file, cube); !fits) {
    return std::unexpected(in_file(path, fits.error()));
  }
  return std::move(file.stages);
}

Result<void> drop_after(Stages& stages, const std::string& name) {
  const auto last = std::ranges::find(stages.rbegin(), stages.rend(), name, &rubik::Stage::name);
  if (last != stages.rend()) {
    stages.erase(last.base(), stages.end());
    return {};
  }
  std::string names;
  for (const rubik::Stage& stage : stages) names += (names.empty() ? "" : ", ") + stage.name;
  return refuse(ErrorCode::invalid_setup, "this cube's solution has no stage " + quote(name) +
                                              "; it has " + (names.empty() ? "none" : names));
}

void print(const SolveArguments& given, int size, const Stages& stages) {
  if (!given.stages) {
    std::cout << moves_text(size, all_moves(stages), given.notation) << '\n';
    return;
  }
  for (const rubik::Stage& stage : stages) {
    // A resumed file may have any text for a name.
    const std::string name = quote(stage.name);
    std::cout << moves_text(size, stage.moves, given.notation) << " // "
              << name.substr(1, name.size() - 2) << ", turns: " << turn_count(size, stage.moves)
              << '\n';
  }
}

Result<void> solve(const SolveArguments& given) {
  TRY_ASSIGN(const auto cube, given.read_cube());
  if (std::error_code absent; std::filesystem::equivalent(given.cube, given.save, absent)) {
    return refuse(ErrorCode::invalid_setup,
                  "--save would replace the cube with its solution; name a .rubikmoves file");
  }
  if (given.shorter && !given.resume.empty()) {
    return refuse(ErrorCode::invalid_setup,
                  "--shorter starts from the cube as it is given, so it cannot go with --resume");
  }
  TRY_ASSIGN(auto done, saved_stages(given.resume, cube));

  rubik::Solver solver(table_cache());
  const rubik::Watcher notes = progress_notes();
  auto stages = solver.resume(cube, std::move(done), notes);
  if (stages && given.shorter) stages = solver.shorten(cube, std::move(*stages), notes);
  if (!stages && stages.error().kind == rubik::SolveError::Kind::unsolvable) {
    return refuse(ErrorCode::invalid_setup, stages.error().message);
  }
  // The program failed, and not its input.
  if (!stages) throw std::logic_error(stages.error().message);

  if (!given.stop_after.empty()) {
    TRY(drop_after(*stages, given.stop_after));
  }
  if (!given.save.empty()) {
    const auto text = rubik::write_solution(record_solution(cube, *stages));
    if (!text) return std::unexpected(in_file(given.save, text.error()));
    TRY(save_file(given.save, *text));
  }
  print(given, cube.size(), *stages);
  return {};
}

}  // namespace

void add_rubik_solve(Command& rubik) {
  Command command = rubik.add_command("solve", "Print a verified solution");
  auto& given = command.make<SolveArguments>();
  given.add_cube(command);
  given.add_notation(command);
  command.flag("--shorter", given.shorter, "From 5x5 up, search some seconds for fewer turns");
  command.flag("--stages", given.stages, "Print each stage on a line, with its name as a comment");
  command.text("--save", given.save, "Also write the solution to this .rubikmoves file");
  command.text("--stop-after", given.stop_after, "Leave out the stages after this one");
  command.text("--resume", given.resume, "Go on from the stages in this .rubikmoves file");
  command.on_run([&given] { return solve(given); });
}

}  // namespace sixfold::cli
