#pragma once

#include <string>
#include <vector>

#include "engine-core/cube/position.hpp"
#include "engine-core/game/view.hpp"

// What the actions of cube chess score, for a player to choose by and a record to show.
namespace sixfold::diagram {

struct ScoringMove {
  game::ActionView view;
  std::string notation;
  char mover = 0;   ///< The type of the piece that moves or is restored, else 0.
  char victim = 0;  ///< That of the rival which it captures or lands on, else 0.
  int points = 0;   ///< Scored once: for the victim and the mates, less the cost of a layer turn.
  int income = 0;   ///< The change in what the side scores after each turn, this one included.
  std::vector<game::Side>
      mates;         ///< The sides that it leaves mated, unless a move frees them first.
  bool safe = true;  ///< False if the piece would hang where it arrives.

  [[nodiscard]] int gain() const { return points + income; }
};

/// The side's captures and its other actions that gain points, best first. A side that is waiting
/// gets those that it would have if it were its turn.
std::vector<ScoringMove> scoring_moves(const cube::Position& position, game::Side side);

struct StepMarks {
  int points = 0;           ///< What the side that acted scored, its income included.
  std::vector<int> checks;  ///< The armies whose kings it newly attacks.
  game::Side mated_by = 0;  ///< If the step was a retreat, who scored for the mate.
  int mate_points = 0;
};

/// Marks the next action of a position. It keeps none of the position's past, which grows.
class StepMarker {
 public:
  explicit StepMarker(const cube::Position& before);

  [[nodiscard]] StepMarks marks(const cube::Position& after) const;

 private:
  cube::Standing standing_;
  cube::PerSide<cube::CellSet> checkers_;
  game::Side mated_by_;
};

}  // namespace sixfold::diagram
