#pragma once

#include <optional>

#include "engine-core/base/search.hpp"
#include "engine-core/game/outcome.hpp"

namespace sixfold::match {

/// When to end a chess game early. Scores are in hundredths of a pawn, and both engines must report
/// them for so many moves each, in a row.
struct Adjudication {
  std::optional<int> win_score;  ///< At least this, for the same side.
  int win_moves = 4;
  std::optional<int> draw_score;  ///< At most this, for either side.
  int draw_moves = 8;
  int draw_from = 40;  ///< No draw before this move number.
};

/// Follows the scores of one game.
class Adjudicator {
 public:
  static constexpr game::Side nobody = 0;

  explicit Adjudicator(const Adjudication& rule) : rule_(rule) {}

  /// Takes each move's search in turn, and returns the winner or `nobody` once the game is settled.
  std::optional<game::Side> note(game::Side mover, int move_number, const SearchResult& search);

 private:
  Adjudication rule_;
  int white_ahead_ = 0;  ///< Plies in a row, like the next two.
  int black_ahead_ = 0;
  int level_ = 0;
};

/// False of a book move, and of an outside engine's move that came with no search.
bool has_score(const SearchResult& search);

}  // namespace sixfold::match
