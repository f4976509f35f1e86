#pragma once

#include <expected>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "engine-core/base/time.hpp"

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

  // At a table. docs/programmers/protocol.md gives the meaning of each.
  malformed_message,
  unknown_type,
  no_such_table,
  no_such_seat,
  seat_taken,
  not_seated,
  not_host,
  not_started,
  already_started,
  out_of_turn,
  stale,
  not_allowed,
  no_such_engine,

  // At a site.
  limit_reached,
  rate_limited,
  unavailable,
  no_such_account,
  no_such_group,
  not_found,
  invalid_name,
  weak_password,
  name_taken,
  already_registered,
  still_playing,
  unauthenticated,
  wrong_credentials,
  missing_scope,
  not_registered,
  wrong_account,
  banned,
  forbidden,
  members_only,
};

/// The code as programs read it, such as "illegal-action".
std::string_view name(ErrorCode code);

/// The code that `name` writes this way.
std::optional<ErrorCode> find_error_code(std::string_view name);

struct Error {
  ErrorCode code;
  std::string message;     ///< Names the cause to a person. Valid UTF-8.
  Millis retry_after = 0;  ///< When waiting is known to help, how long.

  [[nodiscard]] std::string_view code_name() const { return name(code); }
};

template <class T>
using Result = std::expected<T, Error>;

inline std::unexpected<Error> refuse(ErrorCode code, std::string message) {
  return std::unexpected(Error{code, std::move(message)});
}

}  // namespace sixfold
