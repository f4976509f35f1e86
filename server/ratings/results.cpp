#include "server/ratings/results.hpp"

#include <boost/json/parse.hpp>

#include "engine-core/table/event_json.hpp"
#include "server/accounts/accounts_sql.hpp"
#include "server/ratings/settler.hpp"

namespace sixfold::server {
namespace {

/// Of the results that `choice` selects, newest first.
std::vector<GameResult> read_results(db::Connection& db, const std::string& choice,
                                     const auto&... parameters) {
  struct Row {
    std::int64_t id;
    std::string table, rules, speed, clock;
    bool rated;
    std::string reason;
    int steps;
    Time finished_at;
    int side;
    std::optional<int> team;
    int place;
    std::optional<Account> person;
    std::optional<Ai> ai;
    std::optional<RatingChange> rating;
  };
  const std::string query = R"(
    select r.id, table_id, rules, speed, clock, rated, reason, steps, millis(finished_at),
      side, team, place,)" + sql::account_columns +
                            R"(, ai_level, coalesce(ai_engine, ''),
      round(rating_before), round(rating_after), provisional
    from ()" + choice + R"() as r
    join result_seats on result_id = r.id left join accounts a on a.id = account_id
    order by r.id desc, side)";
  std::vector<GameResult> games;
  for (const Row& row : db.query<Row>(query, parameters...)) {
    if (games.empty() || games.back().id != row.id) {
      const auto clock = from_json<std::optional<TimeControl>>(boost::json::parse(row.clock));
      games.emplace_back(row.id, row.table, row.rules, row.speed, clock, row.rated, row.reason,
                         row.steps, row.finished_at);
    }
    const Occupant occupant = row.ai ? Occupant(*row.ai) : row.person.value_or(deleted_account());
    games.back().seats.emplace_back(row.side, row.team, row.place, occupant, row.rating);
  }
  return games;
}

bool is_filtered(const HistoryQuery& query) {
  return query.rival || query.ai_level || query.outcome || query.since || query.until;
}

Result<GamePage> read_history(db::Connection& db, const HistoryQuery& query,
                              const std::optional<std::string>& viewer_id) {
  TRY_ASSIGN(const std::string account_id, sql::find_player(db, query.player));
  const auto before = query.before.value_or(std::numeric_limits<std::int64_t>::max());
  db::Field rival_id;
  if (query.rival) rival_id = sql::find_player(db, *query.rival).value_or("");
  const std::string visible = R"(
    select r.* from result_seats s join results r on r.id = s.result_id
    where s.account_id = $1 and ($3::text is null or r.rules = $3) and s.result_id < $4
      and (r.listed or exists (select from result_seats where result_id = r.id and account_id = $2))
  )";
  // Even unset, these would make a plan that reads all of a player's games look the cheapest.
  const char* filters = R"(
      and ($6::text is null or exists (
        select from result_seats o where result_id = r.id and account_id = $6
          and coalesce(o.team, o.side) <> coalesce(s.team, s.side)))
      and ($7::integer is null or exists (
        select from result_seats o where result_id = r.id and $7 in (ai_level, ai_level * 0)
          and coalesce(o.team, o.side) <> coalesce(s.team, s.side)))
      and ($8::text is null or $8 = case when s.score = 1 then 'win' when s.place > 1 then 'loss'
                                         when s.score < 1 then 'draw' end)
      and ($9::bigint is null or millis(finished_at) >= $9)
      and ($10::bigint is null or millis(finished_at) < $10))";
  const auto read = [&](const std::string& choice, const auto&... more) {
    // One more than the page holds tells whether another page follows.
    return read_results(db, choice + " order by s.result_id desc limit $5", account_id, viewer_id,
                        query.rules, before, query.limit + 1, more...);
  };
  GamePage page{is_filtered(query) ? read(visible + filters, rival_id, query.ai_level,
                                          query.outcome, query.since, query.until)
                                   : read(visible)};
  if (std::ssize(page.games) > query.limit) {
    page.games.pop_back();
    page.next = std::to_string(page.games.back().id);
  }
  return page;
}

}  // namespace

Result<void> check_page_size(int size) {
  constexpr int most = 100;
  if (size >= 1 && size <= most) return {};
  return refuse(ErrorCode::malformed_message,
                std::format("limit must be a whole number from 1 to {}", most));
}

Awaitable<GameResult> Results::of_table(TableId table) {
  const auto read = [&](db::Connection& db) {
    return read_results(db, "select * from results where table_id = $1", table);
  };
  CO_TRY_ASSIGN(auto games, co_await pool_.run(db::Queue::results, read));
  if (games.empty()) {
    // The table may have finished on another node, which has yet to settle it.
    CO_TRY(co_await settler_.catch_up());
    CO_TRY_ASSIGN(games, co_await pool_.run(db::Queue::results, read));
  }
  if (games.empty()) co_return no_such("finished table");
  co_return std::move(games.front());
}

Awaitable<GamePage> Results::history(const Caller& caller, HistoryQuery query) {
  CO_TRY(check_page_size(query.limit));
  std::optional<std::string> viewer_id;
  if (caller.require(Scope::read)) viewer_id = caller.account().id;
  const auto read = std::bind_back(read_history, query, viewer_id);
  if (!is_filtered(query)) {
    co_return co_await pool_.run(db::Queue::results, read);
  }
  // It may pass over all of a player's games, which must not hold up the settling of others.
  CO_TRY(downloads_.count(caller));
  CO_TRY(co_await settler_.catch_up());
  co_return co_await pool_.run(db::Queue::downloads, read);
}

Awaitable<std::vector<GameResult>> Results::own_games(const Caller& caller,
                                                      std::optional<std::int64_t> before) {
  CO_TRY(caller.require(Scope::read));
  const HistoryQuery query{.player = caller.account().id, .before = before, .limit = 200};
  const auto read = std::bind_back(read_history, query, query.player);
  CO_TRY_ASSIGN(GamePage page, co_await pool_.run(db::Queue::downloads, read));
  co_return std::move(page.games);
}

}  // namespace sixfold::server
