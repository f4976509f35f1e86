#include "server/ratings/settlement.hpp"

#include <algorithm>

#include <boost/json/serialize.hpp>

#include "engine-core/table/event_json.hpp"
#include "engine-core/tournament/tables.hpp"
#include "server/ratings/glicko.hpp"
#include "server/ratings/ladder.hpp"

namespace sixfold::server {
namespace {

/// A rest this long makes a rating as much less sure as one rating period does.
constexpr Millis rating_period = 5 * one_day;

/// Gives the id and the table of each result that is new.
std::vector<std::pair<std::int64_t, TableId>> add_results(db::Connection& db,
                                                          std::span<const Settlement> games) {
  std::vector<std::string> clocks, speeds, reasons, seat_tables, accounts, engines;
  std::vector<int> sides, levels, places;
  std::vector<std::optional<int>> teams;
  std::vector<std::optional<double>> scores;
  for (const Settlement& game : games) {
    clocks.push_back(boost::json::serialize(to_json(game.clock)));
    speeds.emplace_back(speed_of(game.clock));
    reasons.emplace_back(name(game.reason));
    for (const Settlement::Placed& seat : game.seats) {
      const Ai* ai = std::get_if<Ai>(&seat.occupant);
      seat_tables.push_back(game.table);
      sides.push_back(seat.side);
      accounts.push_back(ai != nullptr ? "" : std::get<Account>(seat.occupant).id);
      levels.push_back(ai != nullptr ? ai->level : 0);
      engines.push_back(ai != nullptr ? ai->engine : "");
      places.push_back(seat.place);
      teams.push_back(seat.team);
      scores.push_back(seat.score);
    }
  }
  const char* statement = R"(
    with marked as (
      update tables set settled = true, ended_at = null where id = any($1) and not settled
      returning id
    ), result as (
      insert into results (
        table_id, rules, speed, clock, listed, rated, reason, steps, finished_at, ladder_level)
      select id, rules, speed, clock::json, listed, rated, reason, steps, to_timestamp(at / 1000),
             ladder
      from unnest($1::text[], $2::text[], $3::text[], $4::text[], $5::boolean[], $6::boolean[],
                  $7::text[], $8::integer[], $9::numeric[], $18::integer[])
        as g(id, rules, speed, clock, listed, rated, reason, steps, at, ladder)
      where (id in (select id from marked)) is true
      returning id, table_id
    ), seats as (
      insert into result_seats (
        result_id, side, account_id, ai_level, ai_engine, place, score, team)
      select result.id, side, (select id from accounts where id = account), nullif(level, 0),
             nullif(engine, ''), place, score, team
      from result join unnest(
          $10::text[], $11::integer[], $12::text[], $13::integer[], $14::text[], $15::integer[],
          $16::float8[], $17::integer[]
        ) as s(table_id, side, account, level, engine, place, score, team) using (table_id)
    )
    select id, table_id from result order by id)";
  const auto each = [games](auto member) { return games | std::views::transform(member); };
  return db.query<std::pair<std::int64_t, TableId>>(
      statement, each(&Settlement::table), each(&Settlement::rules), speeds, clocks,
      each(&Settlement::listed), each(&Settlement::rated), reasons, each(&Settlement::steps),
      each(&Settlement::at), seat_tables, sides, accounts, levels, engines, places, scores, teams,
      each(&Settlement::ladder_level));
}

/// Only people are rated, and only against people of other teams.
void rate(db::Connection& db, std::int64_t result_id, const Settlement& game) {
  struct Person {
    std::string account_id;
    int place = 0;
    int team = 0;
    std::optional<std::pair<Rating, Time>> last_rated;
  };
  const char* query = R"(
    select s.account_id, s.place, coalesce(s.team, s.side),
           r.rating, r.deviation, r.volatility, millis(r.rated_at)
    from result_seats s
    left join ratings r on r.account_id = s.account_id and r.rules = $2 and r.speed = $3
    where s.result_id = $1 and s.account_id is not null and s.side <> all($4))";
  const auto people =
      db.query<Person>(query, result_id, game.rules, speed_of(game.clock), game.no_shows);
  if (std::ranges::all_of(people, [&](auto& each) { return each.team == people[0].team; })) return;

  std::vector<Entrant> entrants;
  for (const Person& person : people) {
    const auto [rating, rated_at] = person.last_rated.value_or(std::pair(Rating(), game.at));
    const double periods = static_cast<double>(game.at - rated_at) / rating_period;
    entrants.emplace_back(after_rest(rating, periods), person.place, person.team);
  }
  const std::vector<Rating> ratings = after_game(entrants);
  const char* statement = R"(
    with seat as (
      update result_seats set rating_before = $3, rating_after = $4, provisional = $7
      where result_id = $1 and account_id = $2
    )
    insert into ratings as r (
      account_id, rules, speed, rating, deviation, volatility, provisional, games, rated_at)
    select $2, rules, speed, $4, $5, $6, $7, 1, finished_at from results where id = $1
    on conflict (account_id, rules, speed) do update
    set rating = $4, deviation = $5, volatility = $6, provisional = $7, games = r.games + 1,
        rated_at = excluded.rated_at)";
  for (const auto& [person, before, after] : std::views::zip(people, entrants, ratings)) {
    db.execute(statement, result_id, person.account_id, before.rating.value, after.value,
               after.deviation, after.volatility, after.provisional());
  }
}

}  // namespace

Settlement settlement_of(const Table& table) {
  const auto from_finish = std::ranges::find_last_if(table.events(), [](const Event& event) {
    return std::holds_alternative<event::Finished>(event.body);
  });
  const Event& finish = from_finish.front();
  const game::Outcome& outcome = std::get<event::Finished>(finish.body).outcome;
  const event::Created& settings = table.settings();
  Settlement game{.table = table.id(),
                  .rules = settings.rules,
                  .clock = settings.clock,
                  .listed = settings.listed,
                  .rated = settings.rated,
                  .reason = outcome.reason,
                  .steps = table.game().steps().size(),
                  .at = finish.at,
                  .ladder_level = ladder_level(table)};
  tournament::Seats scored = tournament::seats_of(settings.sides);
  for (tournament::Seat& seat : scored) seat.place = outcome.places.at(seat.side - 1);
  set_scores(scored);
  for (const auto& [seat, result] : std::views::zip(table.seats(), scored)) {
    const double score = static_cast<double>(result.score) / tournament::full_point;
    game.seats.push_back({seat.side, seat.occupant.value(), result.place, table.team_of(seat.side),
                          scored.size() > 1 ? std::optional(score) : std::nullopt});
    if (tournament::is_no_show(table, seat)) game.no_shows.push_back(seat.side);
  }
  return game;
}

void sql::settle(db::Connection& db, std::span<const Settlement> games) {
  // The lock keeps apart any two who settle, such as a server and a killed one's connection.
  // Left to itself, PostgreSQL would plan the prepared statement anew each time.
  db::Transaction transaction(db);
  db.script(R"(
    set local plan_cache_mode = force_generic_plan;
    set local enable_seqscan = off;
    select pg_advisory_xact_lock(hashtextextended('sixfold settling', 0)))");
  for (const auto& [result_id, table] : add_results(db, games)) {
    const Settlement& game = *std::ranges::find(games, table, &Settlement::table);
    if (game.rated) rate(db, result_id, game);
  }
  transaction.commit();
}

}  // namespace sixfold::server
