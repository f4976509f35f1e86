#pragma once

#include "server/accounts/caller.hpp"
#include "server/db/connection.hpp"

// Accounts and their logins. Each function is safe to repeat. Of a token, only the digest reaches
// the database.
namespace sixfold::server::sql {

/// Selects an Account from `accounts as a`.
inline const std::string account_columns = " a.id, a.name, a.password_hash is null, a.bot ";

/// A registered account.
struct Member {
  Account account;
  std::string password_hash;
  bool banned = false;
};

/// By name, in any letter case.
std::optional<Member> find_member(db::Connection& db, const std::string& name);

/// The id of the account with this id or, failing that, this registered name.
Result<std::string> find_player(db::Connection& db, const std::string& id_or_name);

/// Stores the session and its account.
void add_guest(db::Connection& db, const Session& session);

/// Gives a guest the name that the session has for it, and makes the session its only one. False
/// if the name is taken, or the account is no longer a guest with a login.
bool register_guest(db::Connection& db, const Session& session, const std::string& password_hash);

/// Refuses a person who has finished a game.
Result<void> make_bot(db::Connection& db, const std::string& account_id);

/// `kind` is "ban" or "mute". The refusal says how long it lasts.
Result<void> require_no_sanction(db::Connection& db, const std::string& account_id,
                                 const std::string& kind);

/// Until the transaction ends.
void lock_roles(db::Connection& db);

/// Refuses if the account is the only admin.
Result<void> require_other_admin(db::Connection& db, const std::string& account_id);

/// Stores a login. Refuses it if the password has changed since this hash was read.
Result<void> add_login(db::Connection& db, const Session& session, const std::string& hash);

/// Refuses a login that has ended since its request came.
Result<void> require_login(db::Connection& db, const Session& login);

/// Ends the account's login or API token with this id or, with none, all of them.
void end_sessions(db::Connection& db, const std::string& account_id,
                  const std::optional<std::string>& session_id);

/// Also makes this new session the account's only login, and ends the API tokens unless they are
/// kept. Refuses if the password is no longer the old one.
Result<void> change_password(db::Connection& db, const Session& session,
                             const std::string& old_hash, const std::string& new_hash,
                             bool keep_tokens);

// These two take effect in one short transaction, and leave AccountChanges the work that grows with
// the number of games. A new table with personal data belongs here, and in the account's export.

/// Ends the account's logins and tokens, and frees its name.
Result<void> begin_deletion(db::Connection& db, const std::string& account_id);

/// Ends a guest's login, and gives the member its groups, tournaments, mutes, blocks, reports,
/// sanctions and puzzles. Does nothing if that is no guest any more, or has been given to someone
/// already.
void begin_merge(db::Connection& db, const std::string& guest_id, const std::string& member_id);

}  // namespace sixfold::server::sql
