#pragma once

#include <expected>
#include <string>
#include <string_view>
#include <variant>

#include "server/runtime/unavailable.hpp"
#include "sixfold/base/error.hpp"

namespace sixfold::server {

/// The server's own reasons to refuse, beside the engine's.
enum class RefusalCode {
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
  limit_reached,
  rate_limited,
  not_allowed,
  no_such_account,
  no_such_group,
  no_such_engine,
  unavailable,
};

struct Refusal {
  std::variant<RefusalCode, ErrorCode> code;
  std::string message;  ///< Names the cause to a person.

  /// The code as the protocol writes it, such as "out-of-turn".
  [[nodiscard]] std::string_view code_name() const;
};

template <class T>
using Refusable = std::expected<T, Refusal>;

std::unexpected<Refusal> refuse(RefusalCode code, std::string message);
std::unexpected<Refusal> refuse(Error error);
std::unexpected<Refusal> refuse(Unavailable unavailable);

}  // namespace sixfold::server
