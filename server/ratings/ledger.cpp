#include "server/ratings/ledger.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include <boost/json/serialize.hpp>

#include "engine-core/table/event_json.hpp"
#include "server/ratings/glicko.hpp"
#include "server/ratings/results.hpp"
#include "server/runtime/log.hpp"

namespace sixfold::server {
namespace {

constexpr std::size_t batch_size = 50;
constexpr Millis sweep_interval = 10'000;
constexpr Millis first_retry_pause = 500;

/// A table that cannot be settled is tried again this often, in case the operator has mended it.
constexpr Millis pardon_interval = 600'000;

/// A rest this long makes a rating as much less sure as one rating period does.
constexpr Millis rating_period = 5 * one_day;

/// With every digit, which std::to_string does not give.
std::string exact(double number) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
}

std::string_view truth(bool value) { return value ? "true" : "false"; }

/// The writes for one table. The caller holds the transaction.
class Settlement {
 public:
  Settlement(Database& database, const Table& table)
      : database_(database),
        table_(table),
        speed_(speed_of(table.settings().clock)),
        finish_(*std::ranges::find_if(table.events(), is_finish)),
        outcome_(std::get<event::Finished>(finish_.body).outcome) {}

  static bool is_finish(const Event& event) {
    return std::holds_alternative<event::Finished>(event.body);
  }

  /// Does nothing if the table is settled already.
  void write() {
    if (add_result() && table_.settings().rated) rate();
  }

 private:
  [[nodiscard]] int place(const Seat& seat) const { return outcome_.places.at(seat.side - 1); }

  /// Against rivals, not allies. Empty in a game alone.
  [[nodiscard]] std::string score(const Seat& seat) const {
    double points = 0;
    int rivals = 0;
    for (const Seat& other : table_.seats()) {
      if (other.side == seat.side || table_.allied(seat.side, other.side)) continue;
      points += pair_score(place(seat), place(other));
      ++rivals;
    }
    return rivals > 0 ? exact(points / rivals) : "";
  }

  bool add_result() {
    Database::Numbers sides, levels, places, teams;
    Database::Texts accounts, engines;
    std::vector<std::string> scores;
    for (const Seat& seat : table_.seats()) {
      sides.push_back(seat.side);
      accounts.push_back(seat.person() != nullptr ? std::string_view(seat.person()->id) : "");
      levels.push_back(seat.ai() != nullptr ? seat.ai()->level : 0);
      engines.push_back(seat.ai() != nullptr ? std::string_view(seat.ai()->engine) : "");
      places.push_back(place(seat));
      teams.push_back(table_.team_of(seat.side).value_or(0));
      scores.push_back(score(seat));
    }
    const event::Created& settings = table_.settings();
    const auto rows = database_.run_prepared(
        R"(
      with marked as (
        update tables set settled = true where id = $1 and not settled returning id
      ), result as (
        insert into results (
          table_id, rules, speed, clock, listed, rated, reason, steps, finished_at)
        select id, $2, $3, $4::json, $5::boolean, $6::boolean, $7, $8::integer,
               to_timestamp($9::numeric / 1000)
        from marked returning id
      ), seats as (
        insert into result_seats (
          result_id, side, account_id, ai_level, ai_engine, place, score, team)
        select result.id, side, (select id from accounts where id = account), nullif(level, 0),
               nullif(engine, ''), place, nullif(score, '')::double precision, nullif(team, 0)
        from result,
          unnest($10::integer[], $11::text[], $12::integer[], $13::text[], $14::integer[],
                 $15::text[], $16::integer[])
            as s(side, account, level, engine, place, score, team)
      )
      select id from result)",
        {table_.id(), settings.rules, speed_, boost::json::serialize(to_json(settings.clock)),
         truth(settings.listed), truth(settings.rated), name(outcome_.reason),
         std::to_string(table_.game().steps().size()), std::to_string(finish_.at), sides, accounts,
         levels, engines, places, Database::Texts(scores.begin(), scores.end()), teams});
    if (!rows.empty()) result_id_ = rows[0][0];
    return !rows.empty();
  }

  /// Only people are rated, and only against people of other teams.
  void rate() {
    const auto rows = database_.run(R"(
      select s.account_id, s.place, r.rating, r.deviation, r.volatility, millis(r.rated_at),
             coalesce(s.team, s.side)
      from result_seats s
      left join ratings r on r.account_id = s.account_id and r.rules = $2 and r.speed = $3
      where s.result_id = $1 and s.account_id is not null)",
                                    {result_id_, table_.settings().rules, speed_});
    if (std::ranges::all_of(rows, [&](auto& row) { return row[6] == rows[0][6]; })) return;

    std::vector<Entrant> entrants;
    for (const auto& row : rows) {
      Entrant& entrant = entrants.emplace_back(Rating{}, std::stoi(row[1]), std::stoi(row[6]));
      if (row[2].empty()) continue;
      const auto rest = static_cast<double>(finish_.at - std::stoll(row[5]));
      entrant.rating = after_rest({std::stod(row[2]), std::stod(row[3]), std::stod(row[4])},
                                  rest / rating_period);
    }
    const std::vector<Rating> ratings = after_game(entrants);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      change_rating(rows[i][0], entrants[i].rating, ratings[i]);
    }
  }

  void change_rating(const std::string& account_id, const Rating& before, const Rating& after) {
    database_.run(R"(
      with seat as (
        update result_seats set rating_before = $3, rating_after = $4, provisional = $7
        where result_id = $1 and account_id = $2
      )
      insert into ratings as r (
        account_id, rules, speed, rating, deviation, volatility, provisional, games, rated_at)
      select $2, rules, speed, $4, $5, $6, $7, 1, finished_at from results where id = $1
      on conflict (account_id, rules, speed) do update
      set rating = $4, deviation = $5, volatility = $6, provisional = $7, games = r.games + 1,
          rated_at = excluded.rated_at)",
                  {result_id_, account_id, exact(before.value), exact(after.value),
                   exact(after.deviation), exact(after.volatility), truth(after.provisional())});
  }

  Database& database_;
  const Table& table_;
  std::string_view speed_;
  const Event& finish_;
  const game::Outcome& outcome_;
  std::string result_id_;
};

/// In one transaction, so that a busy server waits for the disk once for many tables.
void settle(Database& database, std::span<const TableId> ids) {
  std::vector<Table> tables;
  for (const TableId& id : ids) {
    std::optional<Table> table = sql::replay(database, id);
    if (!table || table->status() != Status::finished) throw std::runtime_error("it has no finish");
    tables.push_back(*std::move(table));
  }

  // The lock keeps apart any two who settle, such as a killed server's connection and its heir.
  // Left to itself, PostgreSQL would plan the prepared statement anew for each table.
  database.run(R"(
    begin;
    set local plan_cache_mode = force_generic_plan;
    select pg_advisory_xact_lock(hashtextextended('sixfold ledger', 0)))");
  for (const Table& table : tables) Settlement(database, table).write();
  database.run("commit");
}

/// Returns "", or the cause for which the tables cannot be settled.
std::string try_to_settle(Database& database, std::span<const TableId> ids) {
  try {
    settle(database, ids);
    return "";
  } catch (const std::exception& error) {
    if (is_outage(error)) throw;
    database.run("rollback");
    return error.what();
  }
}

}  // namespace

Ledger::Ledger(Loop& loop, std::string address)
    : pauses_(first_retry_pause, sweep_interval), retry_(loop), reader_(loop, std::move(address)) {
  catch_up_stubbornly();
}

void Ledger::catch_up(Completion<void> done) {
  reader_.ask<bool>([this](Database& database) { return settle_batch(database); },
                    [this, done = std::move(done)](Result<bool> more) mutable {
                      if (more.value_or(false)) return catch_up(std::move(done));
                      done(more.transform([](bool /*more*/) {}));
                    });
}

void Ledger::on_events(const Table& /*table*/, std::span<const Event> events) {
  if (std::ranges::any_of(events, Settlement::is_finish)) catch_up_stubbornly();
}

// Its finish may be stored though it was never reported.
void Ledger::on_lost(const TableId& /*id*/) { catch_up_stubbornly(); }

void Ledger::catch_up_stubbornly() {
  catch_up([this](Result<void> caught_up) {
    if (caught_up) pauses_.reset();
    // The sweep finds a finish that a killed server's last commit stored after this one started.
    retry_.start(caught_up ? sweep_interval : pauses_.next(), [this] { catch_up_stubbornly(); });
  });
}

bool Ledger::settle_batch(Database& database) {
  if (now() - damaged_at_ > pardon_interval) damaged_.clear();
  const auto rows = database.run_prepared(R"(
    select id from tables where status = 'finished' and not settled and id <> all($1)
    order by (select substring(body::text from '"at":([0-9]{1,18})')::bigint
              from events where table_id = id and seq = last_seq), id
    limit )" + std::to_string(batch_size),
                                          {Database::Texts(damaged_.begin(), damaged_.end())});
  std::vector<TableId> due;
  due.reserve(rows.size());
  for (const auto& row : rows) due.push_back(row[0]);
  if (!due.empty() && !try_to_settle(database, due).empty()) {
    for (const TableId& id : due) {
      const std::string cause = try_to_settle(database, {&id, 1});
      if (cause.empty()) continue;
      log::error("a table cannot be settled", {{"table", id}, {"cause", cause}});
      damaged_.push_back(id);
      damaged_at_ = now();
    }
  }
  return due.size() == batch_size;
}

}  // namespace sixfold::server
