#pragma once

#include <cstdint>
#include <iosfwd>
#include <memory>
#include <string>
#include <vector>

#include "engine-core/game/game.hpp"

namespace sixfold::match {

struct Opening {
  std::string position;
  std::vector<std::string> actions;
};

/// Reads the chess positions of an EPD file, or the main lines of a PGN file; the first character
/// tells which it is. Refuses a file with none, and an opening that ends the game.
Result<std::vector<Opening>> read_openings(std::istream& stream, const game::Rules& rules);

/// Picks the start of each set of games. The same seed picks the same on every machine.
class OpeningPicker {
 public:
  /// With no openings, games start from the set-up, or from a random Chess960 position if it names
  /// none. Then come `random_plies` random actions, quiet moves if there are any.
  OpeningPicker(game::Setup setup, std::vector<Opening> openings, int random_plies,
                std::uint64_t seed);

  /// No opening comes again before all have been picked.
  [[nodiscard]] Result<std::unique_ptr<game::Game>> pick(int set) const;

 private:
  game::Setup setup_;
  std::vector<Opening> openings_;
  int random_plies_;
  std::uint64_t seed_;
};

/// Whole rounds, and enough of them that openings seldom repeat.
int usual_random_plies(int seats);

}  // namespace sixfold::match
