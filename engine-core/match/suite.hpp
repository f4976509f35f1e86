#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "engine-core/base/search.hpp"
#include "engine-core/chess/position.hpp"

namespace sixfold::match {

/// A position of a test suite. An answer must meet everything that it asks.
struct Problem {
  chess::Position position;
  std::string id;                 ///< Its `id`, or else its line.
  std::string demand;             ///< Such as "bm Qg6".
  std::vector<std::string> best;  ///< In machine form, like the next.
  std::vector<std::string> avoid;
  std::optional<int> mate;  ///< Negative if the side to move is the one mated.

  /// A mate must be for the right side, and no longer than asked.
  [[nodiscard]] bool solved_by(const SearchLine& line) const;

  /// Such as "Qg6 (#2)" or "Rxb2 (-35)".
  [[nodiscard]] std::string describe(const SearchLine& line) const;
};

/// Reads EPD with `bm` (moves, or `#N` for a mate in N), `am` and `dm`. Refuses a line with none.
Result<std::vector<Problem>> read_suite(std::istream& stream, chess::Variant variant);

}  // namespace sixfold::match
