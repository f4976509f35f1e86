#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine-core/game/outcome.hpp"

namespace sixfold::game {

/// A step in a game's record that is no action on the board.
struct Ruling {
  enum class Kind { resign, timeout, abandon, stop, claim };

  Kind kind = Kind::stop;
  Side side = 0;  ///< The side that goes out, 1 to 6; 0 for `stop` and `claim`.
  /// For `timeout` and `abandon` in chess: it has been found that the other side cannot mate.
  bool drawn = false;
};

/// Reads `resign:3`, `timeout:3`, `abandon:3`, `timeout:1:draw`, `abandon:1:draw`, `stop` or
/// `claim`.
std::optional<Ruling> parse_ruling(std::string_view given);

std::string to_text(Ruling ruling);

}  // namespace sixfold::game
