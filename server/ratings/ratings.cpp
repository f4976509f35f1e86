#include "server/ratings/ratings.hpp"

#include "server/accounts/accounts_sql.hpp"
#include "server/ratings/glicko.hpp"
#include "server/ratings/settler.hpp"

namespace sixfold::server {
namespace {

std::vector<Leaderboard> read_leaderboards(db::Connection& db, const LeaderboardQuery& query) {
  const std::string ranked = R"(
    from ratings r join accounts a on a.id = r.account_id
    where a.password_hash is not null and not a.bot )";
  const std::string list_boards = "select distinct rules, speed" + ranked + R"(
    and ($1::text is null or rules = $1) and ($2::text is null or speed = $2) order by 1, 2)";
  const std::string list_leaders =
      "select" + sql::account_columns + ", round(rating), round(deviation), provisional, games" +
      ranked + "and rules = $1 and speed = $2 order by provisional, rating desc, a.id limit $3";

  std::vector<Leaderboard> boards;
  using Key = std::pair<std::string, std::string>;
  for (const auto& [rules, speed] : db.query<Key>(list_boards, query.rules, query.speed)) {
    boards.emplace_back(rules, speed, db.query<Leader>(list_leaders, rules, speed, query.limit));
  }
  return boards;
}

}  // namespace

Awaitable<double> Ratings::rating_of(std::string account_id, std::string rules, std::string speed) {
  CO_TRY_ASSIGN(
      const auto rating,
      co_await pool_.find<double>(
          db::Queue::accounts,
          "select rating from ratings where account_id = $1 and rules = $2 and speed = $3",
          account_id, rules, speed));
  co_return rating.value_or(Rating().value);
}

Awaitable<std::vector<Leaderboard>> Ratings::leaderboards(const Caller& caller,
                                                          LeaderboardQuery query) {
  CO_TRY(check_page_size(query.limit));
  // Up to date, but as a download: anyone may ask, and the query reads every rating.
  CO_TRY(downloads_.count(caller));
  CO_TRY(co_await settler_.catch_up());
  co_return co_await pool_.run(db::Queue::downloads, std::bind_back(read_leaderboards, query));
}

}  // namespace sixfold::server
