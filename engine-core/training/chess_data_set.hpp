#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine-core/base/huge_pages.hpp"
#include "engine-core/training/chess_sample.hpp"

namespace sixfold::training {

/// The samples of some data files, in memory.
struct ChessDataSet {
  struct Source {
    std::string teacher;
    std::size_t positions;
  };

  /// A file that is still being written gives its whole samples.
  static Result<ChessDataSet> read(const std::vector<std::string>& paths);

  /// Fills the batch of one step. No sample comes again before all have come, and neighbours, which
  /// are of one game, come far apart.
  void draw(std::uint64_t step, std::span<ChessSample> batch) const;

  std::vector<Source> sources;
  HugeVector<ChessSample> training;
  std::vector<ChessSample> held_out;  ///< The end of each file, so its games are not trained on.
};

}  // namespace sixfold::training
