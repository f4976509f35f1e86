#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "engine-core/base/search.hpp"
#include "engine-core/chess/position.hpp"

namespace sixfold::uci {

/// Gathers what an engine says during one search. It trusts none of it.
class Report {
 public:
  Report(const chess::Position& position, int lines);

  /// Takes the words of an `info` line, and passes over what it cannot read.
  void note(std::span<const std::string_view> words);

  /// Refuses a move that is not legal. Each line is cut where it stops being so.
  Result<SearchResult> finish(std::string_view best_move);

 private:
  chess::Position position_;
  int depth_ = 0;  ///< The last one named. It is the result's only once a score comes with it.
  SearchResult result_;  ///< A line that the engine has not given yet has no actions.
};

}  // namespace sixfold::uci
