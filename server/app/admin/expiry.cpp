#include "server/app/admin/expiry.hpp"

#include "server/runtime/log.hpp"
#include "server/runtime/metrics.hpp"

namespace sixfold::server::admin {
namespace {

constexpr std::size_t batch = 200;
constexpr Millis expiry_interval = 3'600'000;

/// Before the first batch, and between batches while there is more, so that games come first.
constexpr Millis expiry_pause = 2000;

// Each statement takes the days and the batch's size, and selects how many rows it has looked at
// and how many it has removed. Ids go in arrays, since for a join PostgreSQL may read a whole table
// for each batch.

constexpr const char* expire_logins = R"(
  with removed as (
    delete from sessions where token_digest in (
      select token_digest from sessions where used_at < now() - make_interval(days => $1)
      limit $2 for update skip locked)
    returning id
  )
  select count(*), count(*) from removed)";

/// A closed table whose game had started is marked as settled, and stays.
constexpr const char* expire_tables = R"(
  with due as (
    select id from tables
    where status = 'closed' and not settled and created_at < now() - make_interval(days => $1)
    limit $2 for update skip locked
  ), removed as (
    delete from tables where id = any(array(select id from due)) returning id
  ), silenced as (
    delete from chat_lines
    where room = any(array(
      select unnest(array['players:' || id, 'spectators:' || id]) from removed))
  )
  select (select count(*) from due), (select count(*) from removed))";

/// Those that were cancelled, unless a series leads through them.
constexpr const char* expire_tournaments = R"(
  with removed as (
    delete from tournaments where id = any(array(
      select id from tournaments
      where status = 'cancelled' and finished_at < millis(now() - make_interval(days => $1))
        and series is null and settings->'repeat' is null
      limit $2 for update skip locked))
    returning id
  ), silenced as (
    delete from chat_lines where room = any(array(select 'tournament:' || id from removed))
  )
  select count(*), count(*) from removed)";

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
      and not exists (select from tournament_players where account_id = due.id)
      and not exists (select from tournaments where organiser_id = due.id)
  ), kept as (
    update accounts a set kept_at = coalesce(visited_at, now()) from due
    where a.id = due.id and a.id = any(array(select id from due except select id from abandoned))
  ), forgotten as (
    update audit_log set detail = null where account_id = any(array(select id from abandoned))
  ), removed as (
    delete from accounts where id = any(array(select id from abandoned)) returning id
  )
  select (select count(*) from due), (select count(*) from removed))";

}  // namespace

Expired expire_some(db::Connection& connection, const ExpirySettings& days) {
  Expired expired;
  const auto run = [&](const char* statement, int age) -> std::size_t {
    if (age == 0) return 0;
    const auto [due, removed] =
        connection.one<std::pair<std::size_t, std::size_t>>(statement, age, batch);
    if (due == batch) expired.more = true;
    return removed;
  };
  // These two first, so that their guests can go with them.
  run(expire_tournaments, days.guest_days);
  expired.tables = run(expire_tables, days.guest_days);
  if (!expired.more) expired.guests = run(expire_guests, days.guest_days);
  expired.logins = run(expire_logins, days.login_days);
  connection.execute("delete from one_time_links where expires_at < now()");
  // Every server asks for these twice a second, so they must not pile up.
  connection.execute(R"(
    delete from operator_orders where created_at < now() - interval '1 day'
      and not exists (
        select from tables where id = subject and status in ('waiting', 'playing')))");
  return expired;
}

Awaitable<> keep_expiring(db::Pool& pool, Metrics& metrics, ExpirySettings days) {
  for (Expired expired{.more = true};;) {
    co_await sleep_for(expired.more ? expiry_pause : expiry_interval);
    const auto answer = co_await pool.run(db::Queue::downloads, std::bind_back(expire_some, days));
    expired = answer.value_or(Expired{});
    metrics.count("expired_total", {"guests"}, expired.guests);
    metrics.count("expired_total", {"logins"}, expired.logins);
    metrics.count("expired_total", {"tables"}, expired.tables);
    if (expired.guests + expired.logins + expired.tables == 0) continue;
    log::info("removed what had expired", {{"guests", std::to_string(expired.guests)},
                                           {"logins", std::to_string(expired.logins)},
                                           {"tables", std::to_string(expired.tables)}});
  }
}

}  // namespace sixfold::server::admin
