#include "server/accounts/account_changes_sql.hpp"

namespace sixfold::server::sql {
namespace {

constexpr int changes_at_once = 100;
constexpr int tables_at_once = 25;
constexpr int lines_at_once = 1000;

/// Selects the AccountChanges of the rows that a statement gives.
std::string select_changes(const std::string& rows) {
  return "with changes as (" + rows + R"()
    select account_id, a.id, a.name, a.password_hash is null, a.bot, changed_at
    from changes left join accounts a on a.id = heir_id)";
}

/// Whoever has muted or blocked the guest $1 meant the person, who is now $2.
constexpr const char* merge_belongings = R"(
  with ended as (
    delete from sessions where account_id = $1
  ), hosted as (
    update groups set host_id = $2 where host_id = $1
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
  ), related as (
    delete from relations where $1 in (account_id, other_id) returning *
  )
  insert into relations (account_id, other_id, kind)
  select case account_id when $1 then $2 else account_id end,
         case other_id when $1 then $2 else other_id end, kind
  from related where $2 not in (account_id, other_id)
  on conflict (account_id, other_id) do update set kind = 'block' where excluded.kind = 'block')";

}  // namespace

void begin_deletion(db::Connection& db, const std::string& account_id) {
  db::Transaction transaction(db);
  db.execute("update accounts set name = $2, password_hash = null, bot = false where id = $1",
             account_id, deleted_account().name);
  // Two statements, so that the second sees a token that one of the logins was just making.
  db.execute("delete from sessions where account_id = $1", account_id);
  db.execute("delete from api_tokens where account_id = $1", account_id);
  db.execute(R"(
    insert into account_changes (account_id) select id from accounts where id = $1
    on conflict (account_id) do update set heir_id = null)",
             account_id);
  transaction.commit();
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

std::optional<AccountChange> change_of(db::Connection& db, const std::string& account_id) {
  return db.find<AccountChange>(
      select_changes("select * from account_changes where account_id = $1"), account_id);
}

std::vector<AccountChange> claim_changes(db::Connection& db) {
  return db.query<AccountChange>(select_changes(R"(
    update account_changes set due_at = now() + least(now() - changed_at, interval '1 hour')
    where account_id = any(array(
      select account_id from account_changes where due_at <= now()
      order by due_at limit $1 for update skip locked))
    returning *)"),
                                 changes_at_once);
}

std::vector<NamingTable> tables_naming(db::Connection& db, const std::string& account_id) {
  return db.query<NamingTable>(R"(
    select id, status in ('waiting', 'playing') from tables
    where id in (select table_id from participants where account_id = $1))",
                               account_id);
}

bool has_unsettled_game(db::Connection& db, const std::string& account_id) {
  return db.one<bool>(R"(
    select exists (select from participants join tables on id = table_id
                   where account_id = $1 and status = 'finished' and not settled))",
                      account_id);
}

bool hand_over_some(db::Connection& db, const AccountChange& change) {
  // The key of a command holds its author's id, and a client's own ids may link its games too.
  return db.one<bool>(R"(
    with due as (
      select t.id, r.id as result_id
      from participants p join tables t on t.id = p.table_id
        left join results r on r.table_id = t.id
      where p.account_id = $1 and ($2::text is null or status = 'closed'
        or (settled and 2 > (
          select count(*) from result_seats where result_id = r.id and account_id in ($1, $2)))
        or exists (select from participants where table_id = t.id and was_id = $1))
      limit $3
    ), named as (
      update participants set account_id = $2
      where table_id = any(array(select id from due)) and account_id = $1
    ), seated as (
      update result_seats set account_id = $2
      where result_id = any(array(select result_id from due)) and account_id = $1
    ), keys as (
      update events set cause = null
      where table_id = any(array(select id from due)) and starts_with(cause, $1 || ':')
    ), lines as (
      select id from chat_lines where author_id = $1 limit $4
    ), removed as (
      delete from chat_lines where $2 is null and id = any(array(select id from lines))
    ), given as (
      update chat_lines set author_id = $2, key = 'line ' || id
      where $2 is not null and id = any(array(select id from lines))
    )
    select exists (select from due) or exists (select from lines))",
                      change.account_id, change.heir.transform([](auto& heir) { return heir.id; }),
                      tables_at_once, lines_at_once);
}

void end_change(db::Connection& db, const AccountChange& change) {
  if (change.heir) {
    db.execute(
        "delete from account_changes where account_id = $1 and heir_id = $2 and changed_at = $3",
        change.account_id, change.heir->id, change.version);
  } else {
    db.execute("delete from accounts where id = $1", change.account_id);
  }
}

}  // namespace sixfold::server::sql
