#include "server/accounts/accounts_sql.hpp"

#include "server/accounts/identity.hpp"

namespace sixfold::server::sql {
namespace {

/// Whether `accounts as a` has registered the name $1. It is written as its index is.
const std::string has_name =
    R"( (a.password_hash is not null and lower(a.name collate "C") = lower($1 collate "C")) )";

/// Whoever has muted or blocked the guest $1 meant the person, who is now $2.
constexpr const char* merge_belongings = R"(
  with ended as (
    delete from sessions where account_id = $1
  ), hosted as (
    update groups set host_id = $2 where host_id = $1
  ), organised as (
    update tournaments set organiser_id = $2 where organiser_id = $1
  ), entered as (
    update tournament_players set account_id = $2
    where account_id = $1
      and tournament_id not in (select tournament_id from tournament_players where account_id = $2)
  ), reported as (
    update reports set reporter_id = case reporter_id when $1 then $2 else reporter_id end,
                       account_id = case account_id when $1 then $2 else account_id end
    where $1 in (reporter_id, account_id)
  ), sanctioned as (
    insert into sanctions as s (account_id, kind, reason, created_at, ends_at)
    select $2, kind, reason, created_at, ends_at from sanctions
    where account_id = $1 and sanctioned($1, kind)
    on conflict (account_id, kind) do update
    set reason = excluded.reason, created_at = excluded.created_at, ends_at = excluded.ends_at
    where s.ends_at < coalesce(excluded.ends_at, 'infinity')
  ), logged as (
    update audit_log set account_id = $2 where account_id = $1
  ), puzzled as (
    update puzzles set owner_id = $2 where owner_id = $1
  ), searched as (
    insert into searched_games select $2, table_id from searched_games where account_id = $1
    on conflict do nothing
  ), attempted as (
    -- The member keeps any rating that they have.
    update puzzle_attempts t set account_id = $2, (rating_before, rating) = (
      select t.rating_before, t.rating where not exists (
        select from puzzle_attempts where account_id = $2 and game = t.game and rating is not null))
    where account_id = $1
      and puzzle_id not in (select puzzle_id from puzzle_attempts where account_id = $2)
  ), related as (
    delete from relations where $1 in (account_id, other_id) returning *
  )
  insert into relations (account_id, other_id, kind)
  select case account_id when $1 then $2 else account_id end,
         case other_id when $1 then $2 else other_id end, kind
  from related where $2 not in (account_id, other_id)
  on conflict (account_id, other_id) do update set kind = 'block' where excluded.kind = 'block')";

}  // namespace

std::optional<Member> find_member(db::Connection& db, const std::string& name) {
  const std::string columns = account_columns + ", password_hash, sanctioned(id, 'ban')";
  return db.find<Member>("select" + columns + " from accounts a where" + has_name, name);
}

Result<void> require_no_sanction(db::Connection& db, const std::string& account_id,
                                 const std::string& kind) {
  const char* query = R"(
    select ceil(extract(epoch from ends_at - now()) / 60) from sanctions
    where account_id = $1 and kind = $2 and sanctioned($1, $2))";
  const auto rows = db.query<std::optional<int>>(query, account_id, kind);
  if (rows.empty()) return {};
  std::string term;
  if (const std::optional<int> minutes = rows.front()) {
    const int hours = (*minutes + 59) / 60;
    term = hours > 48  ? std::format(" for {} more days", (hours + 23) / 24)
           : hours > 1 ? std::format(" for {} more hours", hours)
                       : std::format(" for {} more minute{}", *minutes, *minutes == 1 ? "" : "s");
  }
  return kind == "ban" ? refuse(ErrorCode::banned, "the staff have banned this account" + term)
                       : refuse(ErrorCode::not_allowed, "the staff have muted you" + term);
}

Result<std::string> find_player(db::Connection& db, const std::string& id_or_name) {
  auto id = db.find<std::string>(
      "select id from accounts a where id = $1 or" + has_name + "order by id = $1 desc",
      id_or_name);
  if (!id) return no_such("player");
  return *std::move(id);
}

void add_guest(db::Connection& db, const Session& session) {
  const char* statement = R"(
    with account as (insert into accounts (id, name) values ($1, $2) on conflict do nothing)
    insert into sessions (account_id, token_digest, id) values ($1, $3, $4) on conflict do nothing)";
  db.execute(statement, session.account.id, session.account.name, token_digest(session.token),
             session.id);
}

bool register_guest(db::Connection& db, const Session& session, const std::string& password_hash) {
  // After the lock, a guest with no login is one that has been carried over or deleted meanwhile.
  db::Transaction transaction(db);
  db.execute("select from accounts where id = $1 for no key update", session.account.id);
  // Of two that pass the test of the name at once, the unique index fails one, whose repeat then
  // finds the name taken. A hash is salted, so only a repeat can find its own there already.
  const std::string statement = R"(
    with registered as (
      update accounts set name = $1, password_hash = $3
      where id = $2 and coalesce(password_hash, $3) = $3
        and exists (select from sessions where account_id = $2)
        and not exists (select from accounts a where a.id <> $2 and)" +
                                has_name + R"()
      returning id
    ), ended as (
      delete from sessions where account_id in (select id from registered) and id <> $5
    ), started as (
      insert into sessions (account_id, token_digest, id) select id, $4, $5 from registered
      on conflict do nothing
    )
    select from registered)";
  const bool registered = db.execute(statement, session.account.name, session.account.id,
                                     password_hash, token_digest(session.token), session.id) > 0;
  transaction.commit();
  return registered;
}

Result<void> make_bot(db::Connection& db, const std::string& account_id) {
  const char* statement = R"(
    update accounts set bot = true
    where id = $1 and (bot or not exists (select from result_seats where account_id = $1)))";
  if (db.execute(statement, account_id) > 0) return {};
  return refuse(ErrorCode::not_allowed,
                "an account that has finished a game cannot become a bot: register a new one");
}

void lock_roles(db::Connection& db) { db.execute("select from site for update"); }

Result<void> require_other_admin(db::Connection& db, const std::string& account_id) {
  const char* query =
      "select coalesce(bool_and(id = $1), false) from accounts where role = 'admin'";
  if (!db.one<bool>(query, account_id)) return {};
  return refuse(ErrorCode::not_allowed, "the site needs an admin: make another first");
}

Result<void> add_login(db::Connection& db, const Session& session, const std::string& hash) {
  const char* statement = R"(
    with member as (
      select id from accounts where id = $1 and password_hash = $2 for share
    ), started as (
      insert into sessions (account_id, token_digest, id) select id, $3, $4 from member
      on conflict do nothing
    )
    select from member)";
  const auto digest = token_digest(session.token);
  if (db.execute(statement, session.account.id, hash, digest, session.id) > 0) return {};
  return wrong_credentials();
}

Result<void> require_login(db::Connection& db, const Session& login) {
  const auto digest = token_digest(login.token);
  if (db.execute("select from sessions where token_digest = $1", digest) > 0) return {};
  return refuse(ErrorCode::unauthenticated, "this login has ended");
}

void end_sessions(db::Connection& db, const std::string& account_id,
                  const std::optional<std::string>& session_id) {
  // Two statements, so that the second sees a token that one of the logins was just making.
  db.execute("delete from sessions where account_id = $1 and id = coalesce($2, id)", account_id,
             session_id);
  db.execute("delete from api_tokens where account_id = $1 and id = coalesce($2, id)", account_id,
             session_id);
}

Result<void> change_password(db::Connection& db, const Session& session,
                             const std::string& old_hash, const std::string& new_hash,
                             bool keep_tokens) {
  // Each statement sees the login or the token that the one before it had to wait for.
  const std::string& id = session.account.id;
  db::Transaction transaction(db);
  const auto changed = db.execute(
      "update accounts set password_hash = $3 where id = $1 and password_hash in ($2, $3)", id,
      old_hash, new_hash);
  if (changed == 0) return wrong_credentials();
  db.execute("delete from sessions where account_id = $1", id);
  TRY(add_login(db, session, new_hash));
  if (!keep_tokens) db.execute("delete from api_tokens where account_id = $1", id);
  transaction.commit();
  return {};
}

Result<void> begin_deletion(db::Connection& db, const std::string& account_id) {
  db::Transaction transaction(db);
  lock_roles(db);
  TRY(require_other_admin(db, account_id));
  db.execute(R"(
    update accounts set name = $2, password_hash = null, bot = false, role = 'member'
    where id = $1)",
             account_id, deleted_account().name);
  db.execute("update audit_log set detail = null where account_id = $1", account_id);
  db.execute("delete from operator_orders where split_part(subject, ' ', 1) = $1", account_id);
  end_sessions(db, account_id, std::nullopt);
  db.execute("update tournaments set organiser_id = null where organiser_id = $1", account_id);
  db.execute("update tournament_players set account_id = null where account_id = $1", account_id);
  db.execute(R"(
    insert into account_changes (account_id) select id from accounts where id = $1
    on conflict (account_id) do update set heir_id = null)",
             account_id);
  transaction.commit();
  return {};
}

void begin_merge(db::Connection& db, const std::string& guest_id, const std::string& member_id) {
  db::Transaction transaction(db);
  const auto begun = db.execute(R"(
    insert into account_changes (account_id, heir_id)
    select id, $2 from accounts where id = $1 and password_hash is null for no key update
    on conflict do nothing)",
                                guest_id, member_id);
  if (begun > 0) db.execute(merge_belongings, guest_id, member_id);
  transaction.commit();
}

}  // namespace sixfold::server::sql
