#include "engine-core/rubik/small/small_solver.hpp"

#include <cassert>

#include "engine-core/rubik/small/four_search.hpp"
#include "engine-core/rubik/small/three_search.hpp"
#include "engine-core/rubik/small/two_solver.hpp"
#include "engine-core/rubik/validation.hpp"

namespace sixfold::rubik {
namespace {

template <class Part>
bool prepare_part(std::optional<Part>& part, small::TableSource& source) {
  if (!part) {
    if (!source.report()) return false;
    part.emplace();
  }
  return part->prepare(source);
}

std::optional<std::vector<Stage>> one_stage(std::string name, std::optional<Moves> moves) {
  if (!moves) return std::nullopt;
  return std::vector<Stage>{{std::move(name), std::move(*moves)}};
}

}  // namespace

struct SmallSolver::Tables {
  std::optional<small::TwoSolver> two;
  std::optional<small::ThreeTables> three;
  std::optional<small::FourTables> four;
};

SmallSolver::SmallSolver(TableStore store)
    : store_(std::move(store)), tables_(std::make_unique<Tables>()) {}
SmallSolver::SmallSolver(SmallSolver&&) noexcept = default;
SmallSolver& SmallSolver::operator=(SmallSolver&&) noexcept = default;
SmallSolver::~SmallSolver() = default;

bool SmallSolver::prepare(int size, const Watcher& watcher) {
  assert(size >= min_size && size <= max_size);
  if (size == 2) {
    small::TableSource source(store_, watcher, small::TwoSolver::table_count);
    return prepare_part(tables_->two, source);
  }
  const int count =
      small::ThreeTables::table_count + (size == 4 ? small::FourTables::table_count : 0);
  small::TableSource source(store_, watcher, count);
  return prepare_part(tables_->three, source) && (size == 3 || prepare_part(tables_->four, source));
}

std::optional<std::vector<Stage>> SmallSolver::solve(const Cube& cube, const Watcher& watcher) {
  require_solvable(cube);
  if (cube.solved()) return std::vector<Stage>{};
  if (!prepare(cube.size(), watcher)) return std::nullopt;
  if (cube.size() == 2) return one_stage("2x2", tables_->two->solve(cube));
  if (cube.size() == 3) return one_stage("3x3", small::solve_three(*tables_->three, cube, watcher));
  return small::solve_four(*tables_->four, *tables_->three, cube, watcher);
}

}  // namespace sixfold::rubik
