#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine-core/game/outcome.hpp"

// How a review judges moves by win chances, which are from 0 to 1.
namespace sixfold::analysis {

enum class Mark { great, best, inaccuracy, mistake, blunder };

std::string_view name(Mark mark);

/// A move that was a choice among several, in a game that several teams could win.
struct Decision {
  std::size_t step = 0;  ///< How many steps came before it.
  game::Side side = 0;
  int teams = 2;      ///< In play. A side without allies is a team.
  double chance = 0;  ///< The mover's, after the best move.
  double loss = 0;    ///< Against the best move.
  bool best = false;  ///< It is the engine's choice.
  /// If it is, what the next best would have lost. It is 0 for a move that anyone would find.
  double gain = 0;
  double swing = 0;  ///< The most by which any side's chance differs in the next position.
};

/// The search of the next position sees further, and gives the mover the chance `later`. A move
/// loses or gains only what both searches agree on, so that no mark runs against the graph.
Decision with_hindsight(Decision decision, double later);

/// Between two teams a loss of 0.05 is an inaccuracy, 0.1 a mistake and 0.15 a blunder. Among more,
/// the losses are those that shift the odds of an even game as far: for six, 5/9 of these. A best
/// move is great if any other would have been a mistake.
std::optional<Mark> mark_of(const Decision& decision);

/// From 0 to 100, if the side has decided anything. A move counts for as much as was at stake, so
/// that moves in a game long lost or won do not make up for the one that settled it.
std::optional<int> accuracy(std::span<const Decision> decisions, game::Side side);

/// The steps of the three decisions that moved the chances most, rising.
std::vector<std::size_t> turning_points(std::span<const Decision> decisions);

}  // namespace sixfold::analysis
