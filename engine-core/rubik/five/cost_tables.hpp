#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "engine-core/rubik/five/phase.hpp"

namespace sixfold::rubik::five {

/// A cost is the square of the logarithm of the chance that a random walk, which may stop at any
/// move, reaches a goal. Unlike a distance the chance counts the ways there, and a cube whose terms
/// each have many is likelier to have one that serves them all. The square makes the terms fall
/// together: a cube with all but one of them at 0 is seldom as near as it looks.
///
/// A table is named by a hash of its moves and goals, so orbits and sizes share what they can.
class CostTables {
 public:
  /// Points every term at its costs, which are loaded, or built and saved, if need be. False if
  /// cancelled.
  bool provide(std::span<Phase> phases, const TableStore& store, const Watcher& watcher);

 private:
  std::map<std::string, std::vector<std::byte>> tables_;
};

}  // namespace sixfold::rubik::five
