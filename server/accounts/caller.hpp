#pragma once

#include <optional>
#include <string>

#include "engine-core/base/error.hpp"
#include "engine-core/base/try.hpp"
#include "server/accounts/session.hpp"

namespace sixfold::server {

enum class Scope {
  any,   ///< A login or any API token.
  read,  ///< A login, or an API token with this scope; like the next two.
  play,
  chat,
  manage,  ///< A login: no API token can manage its account.
};

/// Who asks for a use case, through whichever adapter.
struct Caller {
  std::optional<Session> session;  ///< Empty for a visitor who showed no cookie or token.
  std::string address;
  Millis round_trip = 0;   ///< As measured on the caller's connection; 0 if it is unknown.
  std::string request_id;  ///< For the log. Empty unless it asks by HTTP.

  /// Only after `require` has passed.
  [[nodiscard]] const Account& account() const { return session.value().account; }

  [[nodiscard]] Result<void> require(Scope scope) const {
    if (!session) {
      const std::string or_token =
          scope == Scope::manage ? "" : "; or send an API token as 'Authorization: Bearer TOKEN'";
      return refuse(ErrorCode::unauthenticated,
                    "POST /api/v1/session first, and send its cookie" + or_token);
    }
    const auto lacking = [](const std::string& name) {
      return refuse(ErrorCode::missing_scope, "this needs a token with the scope " + name);
    };
    if (scope == Scope::read && !session->scopes.read) return lacking("read");
    if (scope == Scope::play && !session->scopes.play) return lacking("play");
    if (scope == Scope::chat && !session->scopes.chat) return lacking("chat");
    if (scope == Scope::manage && session->api_token) {
      return refuse(ErrorCode::missing_scope, "an API token cannot manage the account");
    }
    return {};
  }

  /// As `require`, and the account must be registered.
  [[nodiscard]] Result<void> require_member(Scope scope) const {
    TRY(require(scope));
    if (account().guest) return refuse(ErrorCode::not_registered, "register first");
    return {};
  }
};

inline std::unexpected<Error> no_such(const std::string& thing) {
  return refuse(ErrorCode::not_found, "there is no such " + thing);
}

}  // namespace sixfold::server
