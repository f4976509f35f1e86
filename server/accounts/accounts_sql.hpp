#pragma once

#include <vector>

#include "server/accounts/rows.hpp"
#include "server/accounts/session.hpp"

// Accounts, their logins and their API tokens. Of a token, only the digest reaches the database.
namespace sixfold::server::sql {

constexpr int max_logins = 50;
constexpr int max_tokens = 20;

/// A registered account.
struct Member {
  Account account;
  std::string password_hash;
  bool banned = false;
};

/// Stores the session and its account.
void add_guest(Database& database, const Session& session);

/// Neither of these finds the session of an account that is banned.
std::optional<Session> find_login(Database& database, const std::string& token);
std::optional<Session> find_api_token(Database& database, const std::string& token);

/// By name, in any letter case.
std::optional<Member> find_member(Database& database, const std::string& name);

/// The id of the account with this id or, failing that, this registered name.
std::optional<std::string> find_player(Database& database, const std::string& id_or_name);

/// Gives a guest the name that the session has for it, and makes the session its only one. False
/// if the name is taken, or the account is no longer a guest with a login.
bool register_guest(Database& database, const Session& session, const std::string& password_hash);

/// Stores a login, unless the password has changed since this hash was read.
bool add_login(Database& database, const Session& session, const std::string& password_hash);

/// Ends the oldest logins past `max_logins`, and returns their ids.
std::vector<std::string> trim_logins(Database& database, const std::string& account_id);

/// Ends the account's login or API token with this id or, with none, all of them.
void end_sessions(Database& database, const std::string& account_id,
                  const std::optional<std::string>& session_id);

/// Also makes this new session the account's only login, and ends the API tokens unless they are
/// kept. False if the password is no longer the old one.
bool change_password(Database& database, const Session& session, const std::string& old_hash,
                     const std::string& new_hash, bool keep_tokens);

/// Returns the Token; nothing if the account has `max_tokens`, or the asking login has ended.
std::optional<Json> add_api_token(Database& database, const Session& session,
                                  const std::string& label, const std::string& login_id);

/// An array of Token.
Json api_tokens(Database& database, const std::string& account_id);

}  // namespace sixfold::server::sql
