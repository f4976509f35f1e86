#pragma once

#include <optional>
#include <string_view>

#include "engine-core/rubik/scanner.hpp"

// How far a move turns and how often a group is played, in the forms that tutorials use.
namespace sixfold::rubik {

struct Amount {
  std::optional<Scanner::Number> count;
  bool reversed = false;

  [[nodiscard]] Scanner::Number times() const { return count.value_or(Scanner::Number{1, 1}); }
};

/// What straight follows a move: `2`, `'`, `2'`, `'2`, `²`, `^2` or `^-1`.
Amount take_amount(Scanner& in);

/// `3` or `3x`, if a bracket opens after it. The bracket comes next.
std::optional<Scanner::Number> take_count_before_group(Scanner& in);

/// `(x3)` or `(×3)`.
std::optional<Scanner::Number> take_bracketed_repeat(Scanner& in);

/// What follows a group's closing bracket: an amount, or a repeat such as `x3` or `* 3`.
/// `coordinates` is whether the text `has_coordinates`, in which `X3` is a layer.
Read<Amount> take_group_amount(Scanner& in, bool coordinates);

/// Whether the text has a move in coordinate notation that cannot be a group's repeat.
bool has_coordinates(std::string_view text);

/// Passes `*`, `^` or a multiplication sign.
bool take_times_sign(Scanner& in);

}  // namespace sixfold::rubik
