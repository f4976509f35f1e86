#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engine-core/rubik/big/progress_meter.hpp"
#include "engine-core/rubik/cube.hpp"

// A skeleton is a sequence that does the cheap part of a stage. Insertions then do the rest.
namespace sixfold::rubik::big {

/// A few moves that the search takes as one step.
struct Macro {
  Moves moves;
  /// The entries of the goal's table whose sum is the number of faults that the moves mend.
  std::vector<std::uint16_t> terms;
  std::uint32_t toggles = 0;  ///< A bit for each depth of wings whose parity the moves change.
};

struct Skeleton {
  Moves moves;
  Cube cube;          ///< After the moves.
  std::uint32_t odd;  ///< A bit for each depth of wings with odd parity.
};

struct Evaluation {
  int faults;
  std::uint64_t hash;  ///< Of all that matters to the goal.

  void add(int piece, int its_faults) {
    faults += its_faults;
    hash = (hash + piece + 1) * 0x9E37'79B9'7F4A'7C15;
    hash ^= hash >> 32;
  }
};

struct Goal {
  std::vector<Macro> macros;  ///< Those that begin alike are neighbours.
  int table_size;
  /// Counts the faults that a skeleton leaves, and fills the table for the macros' terms.
  std::function<Evaluation(const Skeleton&, std::span<std::int8_t> table)> evaluate;
};

struct SkeletonPlan {
  int width;        ///< The sequences of each length that the search goes on from.
  int count;        ///< The most skeletons to give.
  int fault_price;  ///< What a fault costs to mend by insertion, in hundredths of a move.
};

/// The share of a step's progress that the search for skeletons reports.
inline constexpr double skeleton_share = 0.3;

/// A beam search for the skeletons with the least sum of length and price of faults, best first.
/// There is always one, even if the search is cancelled.
std::vector<Skeleton> find_skeletons(const Skeleton& start, const Goal& goal,
                                     const SkeletonPlan& plan, ProgressMeter& meter);

}  // namespace sixfold::rubik::big
