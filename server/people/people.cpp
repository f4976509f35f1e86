#include "server/people/people.hpp"

#include "server/accounts/accounts_sql.hpp"
#include "server/people/presence.hpp"

namespace sixfold::server {
namespace {

constexpr std::string_view is_followed =
    "id = any(array(select other_id from follows where account_id = $1))";

/// Selects Acquaintances of $1. `choice` goes on from `and`.
std::string select_people(std::string_view choice) {
  return std::format(R"(
    select {},
      bot and exists (select from online_accounts where account_id = a.id and lapses_at > now()),
      exists (select from follows where account_id = $1 and other_id = a.id)
    from accounts a
    where password_hash is not null and id <> $1
      and not exists (
        select from sanctions
        where account_id = a.id and kind = 'ban' and coalesce(ends_at > now(), true))
      and not exists (
        select from relations where kind = 'block'
          and (account_id, other_id) in (($1, a.id), (a.id, $1)))
      and {})",
                     sql::account_columns, choice);
}

}  // namespace

People::List People::find(const Caller& caller, std::string part) {
  CO_TRY(downloads_.count(caller));
  const std::string viewer = caller.require(Scope::read) ? caller.account().id : "";
  if (part.empty()) {
    const Present present = co_await presence_.some();
    const std::string query = select_people("not bot and id = any($2) order by lower(name)");
    CO_TRY_ASSIGN(auto people, co_await pool_.query<Acquaintance>(db::Queue::accounts, query,
                                                                  viewer, present.members));
    for (Acquaintance& each : people) each.online = true;
    co_return people;
  }
  const std::string query = select_people(R"(
    strpos(lower(name), lower($2)) > 0
    order by strpos(lower(name), lower($2)), length(name), lower(name) limit $3)");
  CO_TRY_ASSIGN(auto people, co_await pool_.query<Acquaintance>(db::Queue::downloads, query, viewer,
                                                                part, most_found));
  co_return co_await with_presence(std::move(people));
}

People::List People::followed(const Caller& caller) {
  CO_TRY(caller.require(Scope::read));
  const std::string query = select_people(std::string(is_followed) + " order by lower(name)");
  CO_TRY_ASSIGN(auto people, co_await pool_.query<Acquaintance>(db::Queue::accounts, query,
                                                                caller.account().id));
  co_return co_await with_presence(std::move(people));
}

Awaitable<> People::follow(const Caller& caller, std::string player) {
  CO_TRY(caller.require_member(Scope::chat));
  const std::string& id = caller.account().id;
  // One at a time, so that two requests cannot both take the last place.
  co_return co_await pool_.run(db::Queue::ordered, [&](db::Connection& db) -> Result<void> {
    TRY_ASSIGN(const std::string other_id, sql::find_player(db, player));
    // One answer whatever the cause, so that a block is not given away.
    if (db.execute(select_people("id = $2"), id, other_id) == 0) {
      return refuse(ErrorCode::not_allowed, "that player cannot be followed");
    }
    // Those whom the list hides could not be taken off it to make room.
    const std::string others = select_people(std::string(is_followed) + " and id <> $2");
    if (std::cmp_greater_equal(db.execute(others, id, other_id), max_followed)) {
      return refuse(ErrorCode::limit_reached,
                    std::format("you can follow {} players at most", max_followed));
    }
    db.execute("insert into follows values ($1, $2) on conflict do nothing", id, other_id);
    return {};
  });
}

Awaitable<> People::unfollow(const Caller& caller, std::string player) {
  CO_TRY(caller.require(Scope::chat));
  co_return co_await pool_.run(db::Queue::ordered, [&](db::Connection& db) {
    return sql::find_player(db, player).transform([&](const std::string& other_id) {
      db.execute("delete from follows where account_id = $1 and other_id = $2", caller.account().id,
                 other_id);
    });
  });
}

People::List People::with_presence(std::vector<Acquaintance> people) {
  std::vector<std::string> ids;
  for (const Acquaintance& each : people) {
    if (!each.account.bot) ids.push_back(each.account.id);
  }
  if (!ids.empty()) {
    const Present present = co_await presence_.among(std::move(ids));
    for (Acquaintance& each : people) {
      each.online = each.online || std::ranges::contains(present.members, each.account.id);
    }
  }
  std::ranges::stable_partition(people, &Acquaintance::online);
  co_return people;
}

}  // namespace sixfold::server
