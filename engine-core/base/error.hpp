#pragma once

#include <expected>
#include <string>
#include <string_view>
#include <utility>

namespace sixfold {

/// Why input was refused.
enum class ErrorCode {
  unknown_rules,     ///< No rules have that key or id.
  invalid_rules,     ///< Rule parameters are out of range or inconsistent.
  invalid_setup,     ///< A position, a choice of sides or a round limit cannot start a game.
  malformed_action,  ///< The text is not an action in any notation.
  ambiguous_action,  ///< The text fits more than one legal action.
  illegal_action,    ///< The action is well formed, and the laws forbid it here.
  game_over,         ///< The game has ended.
  invalid_file,      ///< A rules file, game file or PGN is broken or not supported.
  too_large,         ///< The input is past a stated limit of size or nesting.
  engine_failed,     ///< An outside engine did not start, did not answer or answered nonsense.
};

/// The code as programs read it, such as "illegal-action".
std::string_view name(ErrorCode code);

struct Error {
  ErrorCode code;
  std::string message;  ///< Names the cause to a person. Valid UTF-8.
};

template <class T>
using Result = std::expected<T, Error>;

inline std::unexpected<Error> refuse(ErrorCode code, std::string message) {
  return std::unexpected(Error{code, std::move(message)});
}

}  // namespace sixfold
