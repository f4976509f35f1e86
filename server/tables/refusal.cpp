#include "server/tables/refusal.hpp"

#include <array>

namespace sixfold::server {

std::string_view Refusal::code_name() const {
  static constexpr auto names = std::to_array<std::string_view>(
      {"malformed-message", "unknown-type", "no-such-table", "no-such-seat", "seat-taken",
       "not-seated", "not-host", "not-started", "already-started", "out-of-turn", "stale",
       "limit-reached", "rate-limited", "not-allowed", "no-such-account", "no-such-group",
       "no-such-engine", "unavailable"});
  static_assert(names.size() == std::to_underlying(RefusalCode::unavailable) + 1);

  if (const auto* engine_code = std::get_if<ErrorCode>(&code)) return name(*engine_code);
  return names.at(std::to_underlying(std::get<RefusalCode>(code)));
}

std::unexpected<Refusal> refuse(RefusalCode code, std::string message) {
  return std::unexpected(Refusal{code, std::move(message)});
}

std::unexpected<Refusal> refuse(Error error) {
  return std::unexpected(Refusal{error.code, std::move(error.message)});
}

std::unexpected<Refusal> refuse(Unavailable /*unavailable*/) {
  return refuse(RefusalCode::unavailable, "the database is not answering");
}

}  // namespace sixfold::server
