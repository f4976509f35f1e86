#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine-core/chess/engine/worker.hpp"

namespace sixfold::chess {

struct RootMove {
  Candidate candidate;
  int bias = 0;           ///< Added to its score, to vary play or to misjudge it.
  int score = -infinity;  ///< With the bias. It is known only for the best moves.
  std::vector<Move> pv;   ///< The best play after it.
  std::uint64_t nodes = 0;
};

/// One thread's search of the root's moves, a depth at a time.
class Root {
 public:
  /// MultiPV: finds exact scores for the best `lines` of the moves, which must be no more than
  /// there are.
  Root(Worker& worker, std::vector<RootMove> moves, std::size_t lines);

  /// False if the search was stopped. A better move that it had found for a single line is kept.
  bool deepen(int depth);

  /// Best first.
  [[nodiscard]] std::span<const RootMove> best() const { return std::span(moves_).first(lines_); }

 private:
  void aspiration_search(std::size_t rank, int depth);
  int search_from(std::size_t rank, int depth, int alpha, int beta);

  Worker& worker_;
  std::vector<RootMove> moves_;
  std::size_t lines_;
};

}  // namespace sixfold::chess
