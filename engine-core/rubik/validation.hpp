#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine-core/rubik/cube.hpp"

namespace sixfold::rubik {

enum class FaultKind {
  colour_count,      ///< A colour has too many stickers, or too few.
  impossible_piece,  ///< No piece has those colours in that order.
  doubled_piece,     ///< More slots show a piece than the cube has of it.
  centres,           ///< The middles of an odd cube's faces are not in the order of the colours.
  twisted_corner,
  flipped_edge,
  parity,  ///< Two pieces are exchanged.
};

/// As programs read it, such as "twisted-corner".
std::string_view name(FaultKind kind);

struct Fault {
  FaultKind kind;
  std::string message;
  /// Where to look. When the fault could lie in any of several pieces, all of theirs. Empty for a
  /// colour count, since the other faults show where the stray stickers are.
  std::vector<int> stickers;
};

/// Every reason why the cube cannot be solved, however it is held. None if it can be.
std::vector<Fault> find_faults(const Cube& cube);

/// For a search, which would not end on a cube with a fault. Throws `std::invalid_argument`.
void require_solvable(const Cube& cube);

/// Just the faults of kind `colour_count`.
std::vector<Fault> colour_count_faults(const Cube& cube);

/// The messages of the first dozen faults, on one line.
std::string summary(std::span<const Fault> faults);

}  // namespace sixfold::rubik
