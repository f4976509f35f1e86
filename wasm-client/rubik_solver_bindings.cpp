// The Rubik solver, as JavaScript sees it. It blocks, so it belongs in a worker.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine-core/rubik/solver/solver.hpp"
#include "engine-core/rubik/step_title.hpp"
#include "wasm-client/rubik_values.hpp"

namespace sixfold::wasm {
namespace {

using namespace rubik;

EMSCRIPTEN_DECLARE_VAL_TYPE(Tables)
EMSCRIPTEN_DECLARE_VAL_TYPE(OnProgress)
EMSCRIPTEN_DECLARE_VAL_TYPE(StagesOrError)

std::unique_ptr<Solver> create_solver(const Tables& tables) {
  const auto load = [tables](std::string_view name) -> std::optional<std::vector<std::byte>> {
    const val bytes = tables.call<val>("load", std::string(name));
    if (bytes.isUndefined()) return std::nullopt;
    return items_of<std::uint8_t, std::byte>(bytes);
  };
  const auto save = [tables](std::string_view name, std::span<const std::byte> bytes) {
    tables.call<void>("save", std::string(name), typed_array<std::uint8_t>(bytes));
  };
  return std::make_unique<Solver>(TableStore{load, save});
}

/// It never cancels: the page does that by ending the worker.
Watcher watcher_of(const OnProgress& on_progress) {
  return [&on_progress](const Progress& progress) {
    on_progress(step_title(progress.step), progress.done);
    return true;
  };
}

void prepare(Solver& solver, int size, const OnProgress& on_progress) {
  solver.prepare(size, watcher_of(on_progress));
}

void prepare_shorter(Solver& solver, int size, const OnProgress& on_progress) {
  solver.prepare_shorter(size, watcher_of(on_progress));
}

StagesOrError stages_or_error(int size, const Solved& solved) {
  return StagesOrError(solved ? val(in_standard_turns(size, *solved))
                              : js_error("not-solved", solved.error().message));
}

/// The stages that are `done`, and those that finish the solution.
StagesOrError solve(Solver& solver, const Cube& cube, const Stages& done,
                    const OnProgress& on_progress) {
  return stages_or_error(cube.size(), solver.resume(cube, done, watcher_of(on_progress)));
}

StagesOrError shorten(Solver& solver, const Cube& cube, const Stages& known,
                      const OnProgress& on_progress) {
  return stages_or_error(cube.size(), solver.shorten(cube, known, watcher_of(on_progress)));
}

bool shortens(int size, const Stages& stages) { return can_shorten(size, stages); }

}  // namespace

EMSCRIPTEN_BINDINGS(sixfold_rubik_solver) {
  emscripten::register_type<Tables>(
      "{load(name: string): Uint8Array | undefined, "
      "save(name: string, bytes: Uint8Array<ArrayBuffer>): void}");
  emscripten::register_type<OnProgress>("(step: string, done: number) => void");
  emscripten::register_type<StagesOrError>((std::string(stages_type) + " | Error").c_str());
  emscripten::class_<Solver>("Solver")
      .constructor(&create_solver)
      .function("prepare(size, onProgress)", &prepare)
      .function("solve(cube, done, onProgress)", &solve)
      .function("prepareShorter(size, onProgress)", &prepare_shorter)
      .function("shorten(cube, known, onProgress)", &shorten);
  emscripten::function("canShorten(size, stages)", &shortens);
}

}  // namespace sixfold::wasm
