#include "server/accounts/accounts_sql.hpp"

#include "server/accounts/identity.hpp"

namespace sixfold::server::sql {
namespace {

using namespace std::string_literals;

constexpr const char* token_json = R"(
  json_build_object('id', id, 'label', label, 'scopes', scopes, 'created_at', millis(created_at)))";

/// Whether `accounts as a` has registered the name $1. It is written as its index is.
constexpr const char* has_name = R"(
  (a.password_hash is not null and lower(a.name collate "C") = lower($1 collate "C")))";

}  // namespace

void add_guest(Database& database, const Session& session) {
  database.run_prepared(
      R"(
    with account as (insert into accounts (id, name) values ($1, $2) on conflict do nothing)
    insert into sessions (account_id, token_digest, id) values ($1, $3, $4) on conflict do nothing)",
      {session.account.id, session.account.name, token_digest(session.token), session.id});
}

std::optional<Session> find_login(Database& database, const std::string& token) {
  // The note of the visit is not worth a wait for the disk.
  const auto rows = database.run_prepared(R"(
    with visit as (
      update sessions set used_at = now()
      where token_digest = $1 and used_at < now() - interval '1 hour'
      returning set_config('synchronous_commit', 'off', true)
    )
    select)"s + account_fields + R"(, s.id
    from sessions s join accounts a on a.id = s.account_id
    where token_digest = $1 and not sanctioned(a.id, 'ban'))",
                                          {token_digest(token)});
  if (rows.empty()) return std::nullopt;
  return Session{.account = account_in(rows[0]), .token = token, .id = rows[0][3]};
}

std::optional<Session> find_api_token(Database& database, const std::string& token) {
  const auto rows = database.run("select"s + account_fields + R"(, t.id,
      'read' = any(scopes), 'play' = any(scopes), 'chat' = any(scopes)
    from api_tokens t join accounts a on a.id = t.account_id
    where token_digest = $1 and not sanctioned(a.id, 'ban'))",
                                 {token_digest(token)});
  if (rows.empty()) return std::nullopt;
  const auto& row = rows[0];
  return Session{
      account_in(row), token, row[3], {is_true(row[4]), is_true(row[5]), is_true(row[6])}, true};
}

std::optional<Member> find_member(Database& database, const std::string& name) {
  const auto rows =
      database.run("select"s + account_fields +
                       ", password_hash, sanctioned(id, 'ban') from accounts a where" + has_name,
                   {name});
  if (rows.empty()) return std::nullopt;
  return Member{account_in(rows[0]), rows[0][3], is_true(rows[0][4])};
}

std::optional<std::string> find_player(Database& database, const std::string& id_or_name) {
  return first_field(database.run(
      "select id from accounts a where id = $1 or"s + has_name + " order by id = $1 desc",
      {id_or_name}));
}

bool register_guest(Database& database, const Session& session, const std::string& password_hash) {
  // After the lock, a guest with no login is one that has been carried over or deleted meanwhile.
  database.run("begin");
  database.run("select from accounts where id = $1 for no key update", {session.account.id});
  // Of two that pass the test of the name at once, the unique index fails one, whose repeat then
  // finds the name taken. A hash is salted, so only a repeat can find its own there already.
  const auto rows = database.run(R"(
    with registered as (
      update accounts set name = $1, password_hash = $3
      where id = $2 and coalesce(password_hash, $3) = $3
        and exists (select from sessions where account_id = $2)
        and not exists (select from accounts a where a.id <> $2 and )"s +
                                     has_name + R"()
      returning id
    ), ended as (
      delete from sessions where account_id in (select id from registered) and id <> $5
    ), started as (
      insert into sessions (account_id, token_digest, id) select id, $4, $5 from registered
      on conflict do nothing
    )
    select id from registered)",
                                 {session.account.name, session.account.id, password_hash,
                                  token_digest(session.token), session.id});
  database.run("commit");
  return !rows.empty();
}

bool add_login(Database& database, const Session& session, const std::string& password_hash) {
  const auto rows =
      database.run(R"(
    with member as (
      select id from accounts where id = $1 and password_hash = $2 for share
    ), started as (
      insert into sessions (account_id, token_digest, id) select id, $3, $4 from member
      on conflict do nothing
    )
    select id from member)",
                   {session.account.id, password_hash, token_digest(session.token), session.id});
  return !rows.empty();
}

std::vector<std::string> trim_logins(Database& database, const std::string& account_id) {
  std::vector<std::string> ids;
  const auto rows = database.run(R"(
    delete from sessions where token_digest in (
      select token_digest from sessions where account_id = $1 order by created_at desc offset $2)
    returning id)",
                                 {account_id, std::to_string(max_logins)});
  for (const auto& row : rows) ids.push_back(row[0]);
  return ids;
}

void end_sessions(Database& database, const std::string& account_id,
                  const std::optional<std::string>& session_id) {
  // Two statements, so that the second sees a token that one of the logins was just making.
  database.run("delete from sessions where account_id = $1 and id = coalesce($2, id)",
               {account_id, session_id});
  database.run("delete from api_tokens where account_id = $1 and id = coalesce($2, id)",
               {account_id, session_id});
}

bool change_password(Database& database, const Session& session, const std::string& old_hash,
                     const std::string& new_hash, bool keep_tokens) {
  // Each statement sees the login or the token that the one before it had to wait for.
  const std::string& id = session.account.id;
  database.run("begin");
  const auto changed = database.run(R"(
    update accounts set password_hash = $3 where id = $1 and password_hash in ($2, $3)
    returning id)",
                                    {id, old_hash, new_hash});
  if (!changed.empty()) {
    database.run("delete from sessions where account_id = $1", {id});
    add_login(database, session, new_hash);
    if (!keep_tokens) database.run("delete from api_tokens where account_id = $1", {id});
  }
  database.run("commit");
  return !changed.empty();
}

std::optional<Json> add_api_token(Database& database, const Session& session,
                                  const std::string& label, const std::string& login_id) {
  Database::Texts scopes;
  if (session.scopes.read) scopes.emplace_back("read");
  if (session.scopes.play) scopes.emplace_back("play");
  if (session.scopes.chat) scopes.emplace_back("chat");
  return first_field(database.run(R"(
    insert into api_tokens (account_id, id, token_digest, label, scopes)
    select $1, $2, $3, $4, $5
    where (select count(*) from api_tokens where account_id = $1 and id <> $2) < $6
      and exists (select from sessions where account_id = $1 and id = $7 for key share)
    on conflict (token_digest) do update set label = excluded.label
    returning)"s + token_json,
                                  {session.account.id, session.id, token_digest(session.token),
                                   label, scopes, std::to_string(max_tokens), login_id}));
}

Json api_tokens(Database& database, const std::string& account_id) {
  return database.run("select coalesce(json_agg("s + token_json + R"( order by created_at), '[]')
    from api_tokens where account_id = $1)",
                      {account_id})[0][0];
}

}  // namespace sixfold::server::sql
