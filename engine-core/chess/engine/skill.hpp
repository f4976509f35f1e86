#pragma once

#include <cstdint>

#include "engine-core/chess/engine/candidates.hpp"
#include "engine-core/chess/engine/options.hpp"

namespace sixfold::chess {

/// How a level falls short. It errs as people do: it looks only a little ahead, misjudges moves by
/// a little, leans to captures and checks, and fails to notice some moves at all, above all long
/// and backward ones. It never picks a move at random.
struct Skill {
  int depth;
  int noise;       ///< The most that is added to a move's score, in hundredths of a pawn.
  int blindness;   ///< The chance of overlooking a move that is hard to see, in percent.
  int book_plies;  ///< How much opening theory it knows.
  bool classical;  ///< Whether it judges by the hand-written terms, whatever the options say.

  static Skill of(int level);

  /// Between two levels, for an `elo` of `StrengthLimit`. The seed decides which depth it has.
  static Skill at_elo(int elo, std::uint64_t seed);

  [[nodiscard]] bool is_full() const;

  /// Even the lowest level takes care against a bare king, so that it ends a game it has won.
  [[nodiscard]] Skill in(const Position& position) const;

  /// What it adds to the score of a move at the root.
  [[nodiscard]] int bias(const Position& position, Move move, std::uint64_t seed) const;

  /// The same for one move throughout a search, so that a threat once missed stays missed.
  /// `previous` is the move before.
  [[nodiscard]] bool overlooks(Color side, const Candidate& move, Move previous,
                               std::uint64_t seed) const;
};

/// What the options add to the score of a move at the root, to vary the opening.
int variety_bias(const Variety& variety, const Position& position, Move move, std::uint64_t seed);

/// The plies since the start of the game, by the move number.
int game_ply(const Position& position);

}  // namespace sixfold::chess
