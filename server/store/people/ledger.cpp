#include "server/people_store/ledger.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include <boost/json/serialize.hpp>

#include "server/people_store/results.hpp"
#include "server/ratings/glicko.hpp"
#include "server/runtime/log.hpp"
#include "server/tables/event_json.hpp"

namespace sixfold::server {
namespace {

constexpr std::size_t batch_size = 50;
constexpr Millis sweep_interval = 10'000;
constexpr Millis retry_pause = 500;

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

  void write() {
    add_result();
    for (const Seat& seat : table_.seats()) add_seat(seat);
    if (table_.settings().rated) rate();
  }

 private:
  [[nodiscard]] int place(const Seat& seat) const { return outcome_.places.at(seat.side - 1); }

  void add_result() {
    const event::Created& settings = table_.settings();
    result_id_ = database_.run(
        R"(
      insert into results (table_id, rules, speed, clock, listed, rated, reason, steps, finished_at)
      values ($1, $2, $3, $4, $5, $6, $7, $8, to_timestamp($9::numeric / 1000))
      returning id)",
        {table_.id(), settings.rules, speed_, boost::json::serialize(to_json(settings.clock)),
         truth(settings.listed), truth(settings.rated), name(outcome_.reason),
         std::to_string(table_.game().steps().size()), std::to_string(finish_.at)})[0][0];
  }

  void add_seat(const Seat& seat) {
    double points = 0;
    for (const Seat& other : table_.seats()) {
      if (other.side != seat.side) points += pair_score(place(seat), place(other));
    }
    const auto others = static_cast<double>(table_.seats().size() - 1);
    const Account* person = seat.person();
    const Ai* ai = seat.ai();
    database_.run(R"(
      insert into result_seats (result_id, side, account_id, ai_level, place, score, ai_engine)
      values ($1, $2, (select id from accounts where id = $3), $4, $5, $6, nullif($7, '')))",
                  {result_id_, std::to_string(seat.side),
                   person != nullptr ? std::optional(person->id) : std::nullopt,
                   ai != nullptr ? std::optional(std::to_string(ai->level)) : std::nullopt,
                   std::to_string(place(seat)),
                   others > 0 ? std::optional(exact(points / others)) : std::nullopt,
                   ai != nullptr ? ai->engine : ""});
  }

  /// Only people are rated, and only against each other.
  void rate() {
    const auto rows = database_.run(R"(
      select s.account_id, s.place, r.rating, r.deviation, r.volatility, millis(r.rated_at)
      from result_seats s
      left join ratings r on r.account_id = s.account_id and r.rules = $2 and r.speed = $3
      where s.result_id = $1 and s.account_id is not null)",
                                    {result_id_, table_.settings().rules, speed_});
    if (rows.size() < 2) return;

    std::vector<Entrant> entrants;
    for (const auto& row : rows) {
      Entrant& entrant = entrants.emplace_back(Rating{}, std::stoi(row[1]));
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

/// Bad data and a broken constraint, SQLSTATE classes 22 and 23, are the fault of one table.
bool is_outage(const std::exception& error) {
  const auto* failure = dynamic_cast<const DatabaseError*>(&error);
  return failure != nullptr && !failure->state().starts_with("22") &&
         !failure->state().starts_with("23");
}

void settle(Database& database, const TableId& id) {
  const std::optional<Table> table = sql::replay(database, id);
  if (!table || table->status() != Status::finished) throw std::runtime_error("it has no finish");

  // The lock keeps apart any two who settle, such as a killed server's connection and its heir.
  database.run("begin; select pg_advisory_xact_lock(hashtextextended('sixfold ledger', 0))");
  const auto marked = database.run(
      "update tables set settled = true where id = $1 and not settled returning id", {id});
  if (!marked.empty()) Settlement(database, *table).write();
  database.run("commit");
}

}  // namespace

Ledger::Ledger(Loop& loop, std::string address) : retry_(loop), reader_(loop, std::move(address)) {
  catch_up_stubbornly();
}

void Ledger::catch_up(OnAnswer<void> done) {
  reader_.ask<bool>([this](Database& database) { return settle_batch(database); },
                    [this, done = std::move(done)](std::expected<bool, Unavailable> more) mutable {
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
  catch_up([this](std::expected<void, Unavailable> caught_up) {
    // The sweep finds a finish that a killed server's last commit stored after this one started.
    retry_.start(caught_up ? sweep_interval : retry_pause, [this] { catch_up_stubbornly(); });
  });
}

bool Ledger::settle_batch(Database& database) {
  const auto due =
      database.run(R"(
    select id from tables join events on table_id = id and seq = last_seq
    where status = 'finished' and not settled and id <> all($1)
    order by substring(body::text from '"at":([0-9]{1,18})')::bigint, id limit $2)",
                   {Database::Texts(damaged_.begin(), damaged_.end()), std::to_string(batch_size)});
  for (const auto& row : due) {
    try {
      settle(database, row[0]);
    } catch (const std::exception& error) {
      if (is_outage(error)) throw;
      log::error("a table cannot be settled", {{"table", row[0]}, {"cause", error.what()}});
      damaged_.push_back(row[0]);
      database.run("rollback");
    }
  }
  return due.size() == batch_size;
}

}  // namespace sixfold::server
