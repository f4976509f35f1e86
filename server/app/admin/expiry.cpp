#include "server/app/admin/expiry.hpp"

namespace sixfold::server::sql {
namespace {

constexpr std::size_t batch = 200;

// Each statement takes the days and the batch's size, and selects how many rows it has looked at
// and how many it has removed.

constexpr const char* expire_logins = R"(
  with removed as (
    delete from sessions where token_digest in (
      select token_digest from sessions where used_at < now() - make_interval(days => $1)
      limit $2 for update skip locked)
    returning id
  )
  select count(*), count(*) from removed)";

constexpr const char* expire_tables = R"(
  with due as (
    select id, exists (
      select from events where table_id = t.id and body ->> 'type' = 'started') as started
    from tables t
    where status = 'closed' and not settled and created_at < now() - make_interval(days => $1)
    limit $2 for update skip locked
  ), kept as (
    update tables set settled = true where id in (select id from due where started)
  ), removed as (
    delete from tables where id in (select id from due where not started) returning id
  ), silenced as (
    delete from chat_lines
    where room = any(array(
      select unnest(array['players:' || id, 'spectators:' || id]) from removed))
  )
  select (select count(*) from due), (select count(*) from removed))";

/// A guest who stays is looked at again a whole period after the last visit or, if needed, now.
constexpr const char* expire_guests = R"(
  with due as (
    select id, (
      select max(used_at) from sessions
      where account_id = a.id and used_at >= now() - make_interval(days => $1)) as visited_at
    from accounts a
    where password_hash is null and kept_at < now() - make_interval(days => $1)
    limit $2 for update skip locked
  ), abandoned as (
    select id from due
    where visited_at is null
      and not exists (select from result_seats where account_id = due.id)
      and not exists (select from reports where account_id = due.id and closed_at is null)
      and not exists (select from participants where account_id = due.id)
  ), kept as (
    update accounts a set kept_at = coalesce(visited_at, now()) from due
    where a.id = due.id and a.id not in (select id from abandoned)
  ), removed as (
    delete from accounts where id in (select id from abandoned) returning id
  )
  select (select count(*) from due), (select count(*) from removed))";

}  // namespace

Expired expire_some(Database& database, int guest_days, int login_days) {
  Expired expired;
  const auto run = [&](const char* statement, int days) -> std::size_t {
    if (days == 0) return 0;
    const auto row = database.run(statement, {std::to_string(days), std::to_string(batch)})[0];
    if (std::stoul(row[0]) == batch) expired.more = true;
    return std::stoul(row[1]);
  };
  // Tables first, so that their guests can go with them.
  expired.tables = run(expire_tables, guest_days);
  if (!expired.more) expired.guests = run(expire_guests, guest_days);
  expired.logins = run(expire_logins, login_days);
  // Every server asks for these twice a second, so they must not pile up.
  database.run(R"(
    delete from operator_orders where created_at < now() - interval '1 day'
      and not exists (
        select from tables where id = subject and status in ('waiting', 'playing')))");
  return expired;
}

}  // namespace sixfold::server::sql
