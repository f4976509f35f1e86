#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine-core/chess/engine/engine.hpp"

// Reads the words that follow a UCI command.
namespace sixfold::cli {

using Words = std::span<const std::string_view>;

/// With one space between them.
std::string joined(Words words);

struct Go {
  SearchLimits limits;
  chess::SearchOptions search_options;
  bool infinite = false;
  bool show_wdl = false;
  bool ponder = false;
  std::vector<std::string> complaints;  ///< About words that were passed over.
};

/// A client waits for a move whatever it has sent, so nothing is refused.
Go read_go(Words words, const chess::Position& position);

}  // namespace sixfold::cli
