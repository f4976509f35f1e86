#include "engine-core/base/error.hpp"

#include <algorithm>
#include <array>

namespace sixfold {
namespace {

/// In the order of ErrorCode.
constexpr auto error_names =
    std::to_array<std::string_view>({"unknown-rules",    "invalid-rules",     "invalid-setup",
                                     "malformed-action", "ambiguous-action",  "illegal-action",
                                     "game-over",        "invalid-file",      "too-large",
                                     "engine-failed",    "malformed-message", "unknown-type",
                                     "no-such-table",    "no-such-seat",      "seat-taken",
                                     "not-seated",       "not-host",          "not-started",
                                     "already-started",  "out-of-turn",       "stale",
                                     "not-allowed",      "no-such-engine",    "limit-reached",
                                     "rate-limited",     "unavailable",       "no-such-account",
                                     "no-such-group",    "not-found",         "invalid-name",
                                     "weak-password",    "name-taken",        "already-registered",
                                     "still-playing",    "unauthenticated",   "wrong-credentials",
                                     "missing-scope",    "not-registered",    "wrong-account",
                                     "banned",           "forbidden",         "members-only"});
static_assert(error_names.size() == std::to_underlying(ErrorCode::members_only) + 1);

}  // namespace

std::string_view name(ErrorCode code) { return error_names.at(std::to_underlying(code)); }

std::optional<ErrorCode> find_error_code(std::string_view name) {
  const auto found = std::ranges::find(error_names, name);
  if (found == error_names.end()) return std::nullopt;
  return static_cast<ErrorCode>(found - error_names.begin());
}

}  // namespace sixfold
