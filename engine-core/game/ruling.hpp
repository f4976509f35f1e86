#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sixfold/game/outcome.hpp"

namespace sixfold::game {

/// A step in a game's record that is no action on the board.
struct Ruling {
  enum class Kind { resign, timeout, abandon, stop, claim };

  Kind kind = Kind::stop;
  Side side = 0;  ///< The side that goes out, 1 to 6; 0 for `stop` and `claim`.
};

/// Reads `resign:3`, `timeout:3`, `abandon:3`, `stop` or `claim`.
std::optional<Ruling> parse_ruling(std::string_view text);

std::string to_text(Ruling ruling);

}  // namespace sixfold::game
