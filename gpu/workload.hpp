#pragma once

#include <cstdint>
#include <vector>

#include "gpu/work.hpp"

namespace sixfold::gpu {

/// Work that owns its inputs and its results, for self-tests and measurements. Copy one, run each
/// copy on another back end, and compare.
class Workload {
 public:
  /// Seeded noise that goes to the limits: 2 to 32 pieces anywhere.
  static Workload random_chess(std::size_t boards, std::uint64_t seed);
  /// Families of 1 to 300 children, some with no changes and some whose sums wrap.
  static Workload random_cube(std::size_t children, std::uint64_t seed);
  static Workload random_turns(eval::TurnShape shape, std::size_t states, std::size_t length,
                               std::uint64_t seed);

  void add(const eval::ChessBoard& board);
  void add(const eval::CubeBatch& family);

  /// It refers to this workload, which must not grow meanwhile.
  std::vector<Work> work();

  [[nodiscard]] bool same_results(const Workload& other) const;

 private:
  struct Family {
    int head = 0;
    std::vector<eval::CubeInput> parent;
    std::vector<eval::CubeInput> changes;
    std::vector<std::uint32_t> ends;
  };

  std::vector<eval::ChessBoard> boards_;
  std::vector<std::int32_t> chess_scores_;
  std::vector<Family> families_;
  std::vector<eval::CubeScores> cube_scores_;
  eval::TurnShape shape_;
  std::size_t length_ = 0;
  std::vector<eval::Turn> turns_;
  std::vector<std::uint8_t> states_;
};

}  // namespace sixfold::gpu
