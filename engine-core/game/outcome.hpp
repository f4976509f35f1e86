#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace sixfold::game {

/// A side, counted from 1. In chess White is 1 and Black is 2.
using Side = int;

/// Why a game ended.
enum class EndReason {
  checkmate,
  stalemate,
  insufficient_material,
  fivefold,
  seventy_five_move,
  threefold,    ///< By claim.
  fifty_move,   ///< By claim.
  resignation,  ///< Chess only, like the next two: a cube game ends as `last_standing`.
  timeout,
  abandonment,
  agreement,  ///< A draw in chess, a stop in cube chess.
  last_standing,
  assembly,
  round_limit,
  goal,
};

/// The reason as programs read it, such as "last-standing".
std::string_view name(EndReason reason);
std::optional<EndReason> end_reason_named(std::string_view text);

struct Outcome {
  EndReason reason;
  /// The place of side 1, side 2 and so on: two numbers in chess, where a draw is {1, 1}, and six
  /// in cube chess, with 0 for a side that had no seat.
  std::vector<int> places;

  bool operator==(const Outcome&) const = default;
};

}  // namespace sixfold::game
