#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine-core/rubik/move.hpp"

// What solvers and their callers exchange.
namespace sixfold::rubik {

/// A named part of a solution.
struct Stage {
  std::string name;
  Moves moves;

  bool operator==(const Stage&) const = default;
};

inline Moves all_moves(std::span<const Stage> stages) {
  Moves moves;
  for (const Stage& stage : stages) {
    moves.insert(moves.end(), stage.moves.begin(), stage.moves.end());
  }
  return moves;
}

struct Progress {
  std::string_view step;
  double done;  ///< From 0 to 1.
};

/// Called about every 50 ms or sooner, and cancels the work by returning false. It may be empty.
using Watcher = std::function<bool(const Progress&)>;

/// Tells the watcher, if there is one. False if the work is cancelled.
inline bool report_progress(const Watcher& watcher, std::string_view step, double done) {
  return !watcher || watcher({step, done});
}

/// Keeps generated tables between runs. Either member may be empty, and what `load` gives is
/// checked before it is used.
struct TableStore {
  std::function<std::optional<std::vector<std::byte>>(std::string_view name)> load;
  std::function<void(std::string_view name, std::span<const std::byte>)> save;
};

}  // namespace sixfold::rubik
