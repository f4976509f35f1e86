#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine-core/game/game.hpp"

namespace sixfold::puzzle {

/// A position with one clearly best answer, in chess or in the cube.
struct Puzzle {
  std::string rules = "chess";  ///< The id of built-in rules.
  std::string sides;            ///< The line-up, only where it has teams.
  std::string position;         ///< Before the first move.
  /// In machine form: a rival's move that sets the puzzle, and then the solver's and a rival's by
  /// turns. The last is the solver's.
  std::vector<std::string> moves;
  int rating = 0;
  std::vector<std::string> themes;
  std::string source;  ///< Where it comes from: an engine's game, or the address of people's.

  bool operator==(const Puzzle&) const = default;
};

/// Moves or themes, as files and the database have them.
std::string spaced(const std::vector<std::string>& parts);

/// Twelve letters and digits that follow from the position and the first move, so that a puzzle
/// has one id whichever file brings it.
std::string id_of(const Puzzle& puzzle);

/// The game after the first move, with the solver to move.
Result<std::unique_ptr<game::Game>> start(const Puzzle& puzzle);

/// Refuses a puzzle that cannot be played to its end, and writes its position and moves as the
/// rules do.
Result<Puzzle> checked(Puzzle puzzle);

/// Whether the last step has mated a rival, who was not mated before it.
bool has_mated(const game::Game& game);

struct Verdict {
  enum class Status { wrong, right, solved };

  Status status = Status::wrong;
  std::string reply;  ///< The rival's, if the solver is right and must go on.
};

/// Judges the solver's moves so far, which leave out the rival's. Any mate solves a puzzle. It
/// refuses an illegal move, and moves after one that was wrong or the last.
Result<Verdict> judge(const Puzzle& puzzle, std::span<const std::string> attempt);

}  // namespace sixfold::puzzle
