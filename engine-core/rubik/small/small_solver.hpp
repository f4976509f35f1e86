#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine-core/rubik/cube.hpp"
#include "engine-core/rubik/stage.hpp"

namespace sixfold::rubik {

/// Solves cubes of size 2, 3 and 4, and owns the tables that it takes. A cube always gets the same
/// solution, on every platform. Not for use by two threads at once.
class SmallSolver {
 public:
  static constexpr int max_size = 4;

  explicit SmallSolver(TableStore store = {});
  SmallSolver(SmallSolver&&) noexcept;
  SmallSolver& operator=(SmallSolver&&) noexcept;
  ~SmallSolver();

  /// Loads the tables for `size`, or builds and saves those that are missing or damaged. Returns
  /// false if the watcher cancelled; the next call goes on from the last finished table.
  bool prepare(int size, const Watcher& watcher = {});

  /// Solves a cube that is held any way, preparing its tables if need be. A solution may turn
  /// slices and blocks, and so may leave the cube held another way. Stages with no moves are left
  /// out. Returns nothing if the watcher cancelled. Throws as `require_solvable` does.
  std::optional<std::vector<Stage>> solve(const Cube& cube, const Watcher& watcher = {});

 private:
  struct Tables;

  TableStore store_;
  std::unique_ptr<Tables> tables_;
};

}  // namespace sixfold::rubik
