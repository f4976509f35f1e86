#pragma once

#include <array>
#include <cstdint>
#include <span>

// How a cube search asks for evaluations. The types are plain data without pointers between them,
// so batches can be joined end to end or copied to a device.
namespace sixfold::eval {

constexpr int cube_sides = 6;
constexpr int cube_rows = 6584;
constexpr int cube_heads = 5;

/// A fact about one side, such as a knight on some cell of that side's own frame.
struct CubeInput {
  std::uint16_t row = 0;   ///< Which fact; below `cube_rows`.
  std::uint8_t owner = 0;  ///< Whose; below `cube_sides`.
  std::int8_t count = 1;   ///< How many times it holds. A change takes a fact away with -1.

  bool operator==(const CubeInput&) const = default;
};

/// A position and some positions near it. Each child is the parent's inputs plus its own changes.
struct CubeBatch {
  int head = 0;  ///< Which output layer; below `cube_heads`.
  std::span<const CubeInput> parent;
  std::span<const CubeInput> changes;  ///< Those of the first child, then of the second, and so on.
  std::span<const std::uint32_t> ends;  ///< For each child, where its changes end.
  std::uint32_t begin = 0;              ///< Where the first child's changes begin.
};

/// For each side, in hundredths of a point.
using CubeScores = std::array<std::int32_t, cube_sides>;

/// Runs the cube network. It keeps nothing from one batch to the next, and any number of threads
/// may call it at once, so one that gathers many searches' batches can stand in for another.
class CubeEvaluator {
 public:
  virtual ~CubeEvaluator() = default;

  /// Returns when `scores`, which has room for each child, holds exactly what `evaluate_scalar`
  /// gives. It cannot fail: an evaluator that loses its device must finish on the CPU.
  virtual void evaluate(const CubeBatch& batch, std::span<CubeScores> scores) = 0;
};

}  // namespace sixfold::eval
