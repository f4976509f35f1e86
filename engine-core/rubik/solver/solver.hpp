#pragma once

#include <expected>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine-core/rubik/cube.hpp"
#include "engine-core/rubik/stage.hpp"
#include "engine-core/rubik/validation.hpp"

namespace sixfold::rubik {

class FiveReducer;
class SmallSolver;

struct SolveError {
  enum class Kind {
    unsolvable,
    cancelled,
    unverified,  ///< The moves found failed their replay, which is a bug in a solver.
  };

  Kind kind;
  std::string message;
  std::vector<Fault> faults;  ///< Why the cube is unsolvable.
};

/// Stages that a replay has verified. A solved cube has none.
using Solved = std::expected<std::vector<Stage>, SolveError>;

/// Solves a cube of any size from its stickers alone. The same cube always gets the same solution.
/// One thread at a time may use a solver.
class Solver {
 public:
  explicit Solver(TableStore store = {});
  Solver(Solver&&) noexcept;
  Solver& operator=(Solver&&) noexcept;
  ~Solver();

  /// Loads or builds the tables for a size, as `solve` does when it needs them. False if cancelled.
  bool prepare(int size, const Watcher& watcher = {});

  Solved solve(const Cube& cube, const Watcher& watcher = {});

  /// The stages that are `done` already, and then those that solve what they leave of `start`.
  Solved resume(const Cube& start, std::vector<Stage> done, const Watcher& watcher = {});

  /// As `prepare`, for `shorten`.
  bool prepare_shorter(int size, const Watcher& watcher = {});

  /// Searches for some seconds for a solution with fewer turns than `known`, which solves the cube.
  /// Gives `known` itself if it finds none, and at once unless `can_shorten`.
  Solved shorten(const Cube& cube, std::vector<Stage> known, const Watcher& watcher = {});

 private:
  std::unique_ptr<SmallSolver> small_;
  std::unique_ptr<FiveReducer> five_;
};

/// Whether these stages are a quick reduction of a 5x5 or larger, which `shorten` can nearly always
/// beat.
bool can_shorten(int size, std::span<const Stage> stages);

}  // namespace sixfold::rubik
