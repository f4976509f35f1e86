#include "server/ratings/settler.hpp"

#include <algorithm>

#include <boost/json/serialize.hpp>

#include "engine-core/table/event_json.hpp"
#include "server/hosting/store/stored_event.hpp"
#include "server/ratings/glicko.hpp"
#include "server/runtime/log.hpp"

namespace sixfold::server {
namespace {

constexpr std::size_t batch_size = 50;
constexpr Millis sweep_interval = 10'000;
constexpr Millis first_retry_pause = 500;

/// A table that cannot be settled is tried again this often, in case the operator has mended it.
constexpr Millis damaged_retry_interval = 600'000;

/// A rest this long makes a rating as much less sure as one rating period does.
constexpr Millis rating_period = 5 * one_day;

bool is_finish(const Event& event) { return std::holds_alternative<event::Finished>(event.body); }

/// Against rivals, not allies. Empty in a game alone.
std::optional<double> score_of(const Table& table, const game::Outcome& outcome, const Seat& seat) {
  double points = 0;
  int rivals = 0;
  for (const Seat& other : table.seats()) {
    if (other.side == seat.side || table.allied(seat.side, other.side)) continue;
    points += pair_score(outcome.places.at(seat.side - 1), outcome.places.at(other.side - 1));
    ++rivals;
  }
  return rivals > 0 ? std::optional(points / rivals) : std::nullopt;
}

/// Gives the result's id, or nothing if the table is settled already.
std::optional<std::int64_t> add_result(db::Connection& db, const Table& table,
                                       const Event& finish) {
  const game::Outcome& outcome = std::get<event::Finished>(finish.body).outcome;
  std::vector<int> sides, levels, places;
  std::vector<std::string> accounts, engines;
  std::vector<std::optional<int>> teams;
  std::vector<std::optional<double>> scores;
  for (const Seat& seat : table.seats()) {
    sides.push_back(seat.side);
    accounts.push_back(seat.person() != nullptr ? seat.person()->id : "");
    levels.push_back(seat.ai() != nullptr ? seat.ai()->level : 0);
    engines.push_back(seat.ai() != nullptr ? seat.ai()->engine : "");
    places.push_back(outcome.places.at(seat.side - 1));
    teams.emplace_back(table.team_of(seat.side));
    scores.push_back(score_of(table, outcome, seat));
  }
  const event::Created& settings = table.settings();
  const char* statement = R"(
    with marked as (
      update tables set settled = true where id = $1 and not settled returning id
    ), result as (
      insert into results (table_id, rules, speed, clock, listed, rated, reason, steps, finished_at)
      select id, $2, $3, $4::json, $5::boolean, $6::boolean, $7, $8::integer,
             to_timestamp($9::numeric / 1000)
      from marked returning id
    ), seats as (
      insert into result_seats (
        result_id, side, account_id, ai_level, ai_engine, place, score, team)
      select result.id, side, (select id from accounts where id = account), nullif(level, 0),
             nullif(engine, ''), place, score, team
      from result,
        unnest($10::integer[], $11::text[], $12::integer[], $13::text[], $14::integer[],
               $15::float8[], $16::integer[]) as s(side, account, level, engine, place, score, team)
    )
    select id from result)";
  return db.find<std::int64_t>(statement, table.id(), settings.rules, speed_of(settings.clock),
                               boost::json::serialize(to_json(settings.clock)), settings.listed,
                               settings.rated, name(outcome.reason), table.game().steps().size(),
                               finish.at, sides, accounts, levels, engines, places, scores, teams);
}

/// Only people are rated, and only against people of other teams.
void rate(db::Connection& db, std::int64_t result_id, const event::Created& settings, Time at) {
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
    where s.result_id = $1 and s.account_id is not null)";
  const auto people = db.query<Person>(query, result_id, settings.rules, speed_of(settings.clock));
  if (std::ranges::all_of(people, [&](auto& each) { return each.team == people[0].team; })) return;

  std::vector<Entrant> entrants;
  for (const Person& person : people) {
    const auto [rating, rated_at] = person.last_rated.value_or(std::pair(Rating(), at));
    const double periods = static_cast<double>(at - rated_at) / rating_period;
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

/// In one transaction, so that a busy server waits for the disk once for many tables. Gives the
/// cause if they cannot be settled.
std::optional<std::string> try_to_settle(db::Connection& db, std::span<const TableId> ids) try {
  std::vector<Table> tables;
  for (const TableId& id : ids) {
    std::optional<Table> table = sql::replay(db, id);
    if (!table || table->status() != Status::finished) return "it has no finish";
    tables.push_back(*std::move(table));
  }

  // The lock keeps apart any two who settle, such as a server and a killed one's connection.
  // Left to itself, PostgreSQL would plan the prepared statement anew for each table.
  db::Transaction transaction(db);
  db.script(R"(
    set local plan_cache_mode = force_generic_plan;
    select pg_advisory_xact_lock(hashtextextended('sixfold settling', 0)))");
  for (const Table& table : tables) {
    const Event& finish = *std::ranges::find_if(table.events(), is_finish);
    const auto result_id = add_result(db, table, finish);
    if (result_id && table.settings().rated) rate(db, *result_id, table.settings(), finish.at);
  }
  transaction.commit();
  return std::nullopt;
} catch (const std::exception& error) {
  if (db::is_outage(error)) throw;
  return error.what();
}

}  // namespace

Settler::Settler(Loop& loop, db::Pool& pool)
    : loop_(loop), pool_(pool), pauses_(first_retry_pause, sweep_interval), next_sweep_(loop) {
  spawn(loop_, sweep());
}

Awaitable<> Settler::catch_up() {
  const auto job = std::bind_front(&Settler::settle_batch, this);
  for (bool more = true; more;) {
    CO_TRY_ASSIGN(more, co_await pool_.run(db::Queue::results, job));
  }
  co_return Result<void>();
}

void Settler::on_events(const Table& /*table*/, std::span<const Event> events) {
  if (std::ranges::any_of(events, is_finish)) spawn(loop_, sweep());
}

// Its finish may be stored though it was never reported.
void Settler::on_lost(const TableId& /*id*/) { spawn(loop_, sweep()); }

Awaitable<> Settler::sweep() {
  auto caught_up = co_await catch_up();
  if (caught_up) pauses_.reset();
  // The next finds a finish that a killed server's last commit stored after this one started.
  next_sweep_.start(caught_up ? sweep_interval : pauses_.next(), [this] { spawn(loop_, sweep()); });
  co_return caught_up;
}

bool Settler::settle_batch(db::Connection& db) {
  if (now() - damaged_at_ > damaged_retry_interval) damaged_.clear();
  const std::string query = R"(
    select id from tables where status = 'finished' and not settled and id <> all($1)
    order by (select substring(body::text from '"at":([0-9]{1,18})')::bigint
              from events where table_id = id and seq = last_seq), id
    limit )" + std::to_string(batch_size);
  const auto due = db.query<TableId>(query, damaged_);
  if (!due.empty() && try_to_settle(db, due)) {
    for (const TableId& id : due) {
      const auto cause = try_to_settle(db, {&id, 1});
      if (!cause) continue;
      log::error("a table cannot be settled", {{"table", id}, {"cause", *cause}});
      damaged_.push_back(id);
      damaged_at_ = now();
    }
  }
  return due.size() == batch_size;
}

}  // namespace sixfold::server
