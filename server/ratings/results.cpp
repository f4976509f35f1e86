#include "server/ratings/results.hpp"

#include "server/hosting/store/stored_event.hpp"

namespace sixfold::server::sql {
namespace {

using namespace std::string_literals;

/// The GameResult of `results as r`.
constexpr const char* result_json = R"(
  json_build_object(
    'table', r.table_id, 'rules', r.rules, 'speed', r.speed, 'clock', r.clock, 'rated', r.rated,
    'reason', r.reason, 'steps', r.steps, 'finished_at', millis(r.finished_at),
    'seats', array(
      select case when team is null
        then json_build_object('side', side, 'place', place, 'occupant', occupant, 'rating', rating)
        else json_build_object(
          'side', side, 'team', team, 'place', place, 'occupant', occupant, 'rating', rating) end
      from result_seats, lateral (select
        case when ai_level is null
          then json_build_object('kind', 'person', 'account', account_json(account_id))
          else json_strip_nulls(
            json_build_object('kind', 'ai', 'level', ai_level, 'engine', ai_engine))
          end as occupant,
        case when rating_after is not null
          then json_build_object('before', round(rating_before), 'after', round(rating_after),
                                 'provisional', provisional) end as rating) as shown
      where result_id = r.id order by side)))";

/// What a Rating and a Leader share, of `ratings as r`.
constexpr const char* rating_fields = R"(
  'rating', round(r.rating), 'deviation', round(r.deviation), 'provisional', r.provisional,
  'games', r.games)";

}  // namespace

std::optional<Table> replay(Database& database, const TableId& id) {
  const auto rows =
      database.run_prepared(select_events + "where table_id = $1 order by seq"s, {id});
  if (rows.empty()) return std::nullopt;
  Table table(id);
  for (const auto& row : rows) table.apply(from_stored(stored_event_in(row)));
  return table;
}

std::optional<Json> result(Database& database, const TableId& id) {
  return first_field(
      database.run("select"s + result_json + " from results r where table_id = $1", {id}));
}

std::optional<Json> profile(Database& database, const std::string& account_id) {
  return first_field(database.run(R"(
    select json_build_object(
      'account', account_json(id), 'created_at', millis(created_at),
      'games', games, 'wins', wins, 'draws', draws,
      'ratings', array(
        select json_build_object('rules', r.rules, 'speed', r.speed,)"s +
                                      rating_fields + R"()
        from ratings r where account_id = $1 order by r.games desc, r.rules, r.speed))
    from accounts, (
      select count(*) as games, count(*) filter (where score = 1) as wins,
             count(*) filter (where place = 1 and score < 1) as draws
      from result_seats where account_id = $1) as totals
    where id = $1)",
                                  {account_id}));
}

std::vector<PastGame> history(Database& database, const HistoryQuery& query) {
  const auto limit = query.limit.transform([](std::size_t most) { return std::to_string(most); });
  auto rows = database.run("select r.id, r.table_id, r.rules,"s + result_json + R"(
    from (
      select r.* from result_seats s join results r on r.id = s.result_id
      where s.account_id = $1 and ($3::text is null or r.rules = $3)
        and ($4::bigint is null or s.result_id < $4)
        and (r.listed or exists (
          select from result_seats where result_id = r.id and account_id = $2))
      order by s.result_id desc limit $5) as r
    order by r.id desc)",
                           {query.account_id, query.viewer_id, query.rules, query.before, limit});
  std::vector<PastGame> games;
  games.reserve(rows.size());
  for (auto& row : rows) games.push_back({row[0], row[1], row[2], std::move(row[3])});
  return games;
}

Json results_of(const std::vector<PastGame>& games) {
  Json array = "[";
  for (const PastGame& game : games) array.append(array.size() > 1 ? "," : "").append(game.result);
  return array + "]";
}

Json leaderboards(Database& database, const std::optional<std::string>& rules,
                  const std::optional<std::string>& speed, std::size_t limit) {
  return database.run(R"(
    with registered as not materialized (
      select r.* from ratings r join accounts a on a.id = r.account_id
      where a.password_hash is not null and not a.bot
    ), boards as (
      select distinct rules, speed from registered
      where ($1::text is null or rules = $1) and ($2::text is null or speed = $2)
    )
    select to_json(array(
      select json_build_object('rules', b.rules, 'speed', b.speed, 'leaders', array(
        select json_build_object('account', account_json(r.account_id),)"s +
                          rating_fields + R"()
        from registered r where r.rules = b.rules and r.speed = b.speed
        order by r.provisional, r.rating desc, r.account_id limit $3))
      from boards b order by b.rules, b.speed)))",
                      {rules, speed, std::to_string(limit)})[0][0];
}

}  // namespace sixfold::server::sql
