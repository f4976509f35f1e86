#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "engine-core/chess/openings/generator/eco_set.hpp"

namespace sixfold::chess {

/// How a named position is reached from an earlier one.
struct Link {
  const NamedPosition* named;  ///< Null for the start of the game.
  Position position;
  std::size_t parent = 0;  ///< An index into the same list, below this link's own.
  std::vector<Move> moves;
  bool only_order = true;  ///< No other moves make the same step, so these are the opening's own.
};

/// The ECO set has positions but not the moves that lead to them. This joins them into a tree of
/// shortest lines, whose root comes first. A position far from every earlier one is left out.
std::vector<Link> find_lines(std::span<const NamedPosition> set);

}  // namespace sixfold::chess
