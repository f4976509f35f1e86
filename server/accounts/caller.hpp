#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include <boost/describe/enum_to_string.hpp>

#include "engine-core/base/error.hpp"
#include "engine-core/base/try.hpp"
#include "engine-core/table/account.hpp"

namespace sixfold::server {

enum class Scope {
  any,     ///< A login or any API token.
  read,    ///< Read the account's own private data.
  play,    ///< Create tables, sit, seek and move.
  chat,    ///< Also mute, block and report.
  manage,  ///< A login: no API token can manage its account.
};
// Those that a token may have. A login has them all.
BOOST_DESCRIBE_ENUM(Scope, read, play, chat)

/// Each may do all that those before it may.
BOOST_DEFINE_ENUM_CLASS(Role, member, moderator, admin)

inline Result<void> require_role(Role role, Role least) {
  if (role >= least) return {};
  return refuse(ErrorCode::forbidden, least == Role::admin ? "only an admin may do this"
                                                           : "only a moderator may do this");
}

/// What the site lets a guest do.
struct GuestRights {
  bool enter = true;  ///< Otherwise the site is closed, to visitors with no session too.
  bool play = true;
  bool chat = true;

  bool operator==(const GuestRights&) const = default;
};

/// Who is asking, as a cookie or an API token proved.
struct Session {
  Account account;
  std::string token;       ///< The secret that was shown.
  std::string id;          ///< Names this login or API token, and is no secret.
  bool api_token = false;  ///< Otherwise it is a login, which a cookie holds.
  std::vector<Scope> token_scopes;
  Role role = Role::member;  ///< An API token has no other.

  [[nodiscard]] bool may(Scope scope) const {
    return !api_token || scope == Scope::any || std::ranges::contains(token_scopes, scope);
  }
};

/// Who asks for a use case, through whichever adapter.
struct Caller {
  std::optional<Session> session;  ///< Empty for a visitor who showed no cookie or token.
  std::string address;
  Millis round_trip = 0;     ///< As measured on the caller's connection; 0 if it is unknown.
  std::string request_id;    ///< For the log. Empty unless it asks by HTTP.
  GuestRights guest_rights;  ///< As they were when it came.

  /// Only after `require` has passed.
  [[nodiscard]] const Account& account() const { return session.value().account; }

  [[nodiscard]] Result<void> require(Scope scope) const {
    if (!session) {
      const std::string or_token =
          scope == Scope::manage ? "" : "; or send an API token as 'Authorization: Bearer TOKEN'";
      return refuse(ErrorCode::unauthenticated,
                    "POST /api/v1/session first, and send its cookie" + or_token);
    }
    if (scope == Scope::play && account().guest && !guest_rights.play) {
      return refuse(ErrorCode::not_registered, "guests cannot play here: register, or log in");
    }
    if (session->may(scope)) return {};
    const std::string name = boost::describe::enum_to_string(scope, "");
    return refuse(ErrorCode::missing_scope, scope == Scope::manage
                                                ? "an API token cannot manage the account"
                                                : "this needs a token with the scope " + name);
  }

  /// The account's id, if the caller may see what is its own; or else empty. To play is to know
  /// that.
  [[nodiscard]] std::string own_id() const {
    return session && (session->may(Scope::read) || session->may(Scope::play)) ? account().id : "";
  }

  /// As `require`, and the account must be registered.
  [[nodiscard]] Result<void> require_member(Scope scope) const {
    TRY(require(scope));
    if (account().guest) return refuse(ErrorCode::not_registered, "register first");
    return {};
  }

  [[nodiscard]] Result<void> require_role(Role least) const {
    TRY(require(Scope::manage));
    return server::require_role(session->role, least);
  }
};

inline std::unexpected<Error> no_such(const std::string& thing) {
  return refuse(ErrorCode::not_found, "there is no such " + thing);
}

}  // namespace sixfold::server
