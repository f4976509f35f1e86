#include "server/ratings/progress.hpp"

#include "server/accounts/accounts_sql.hpp"

namespace sixfold::server {
namespace {

void thin(std::vector<RatingPoint>& points) {
  constexpr std::size_t most = Progress::most_points;
  if (points.size() <= most) return;
  for (std::size_t i = 0; i < most; ++i) points[i] = points[i * (points.size() - 1) / (most - 1)];
  points.resize(most);
}

std::vector<RatingSeries> read_series(db::Connection& db, const std::string& account_id) {
  const char* query = R"(
    select rules, kind, millis(at), round(rating) from (
      select 1 as part, r.id, rules, speed as kind, finished_at as at, rating_after as rating
      from result_seats s join results r on r.id = s.result_id where account_id = $1
      union all
      select 2, id, game, 'puzzles', at, rating from puzzle_attempts where account_id = $1
    ) as changes where rating is not null order by part, rules, kind, id)";
  std::vector<RatingSeries> all;
  using Row = std::tuple<std::string, std::string, RatingPoint>;
  for (const auto& [rules, kind, point] : db.query<Row>(query, account_id)) {
    if (all.empty() || all.back().rules != rules || all.back().kind != kind) {
      all.emplace_back(rules, kind);
    }
    all.back().points.push_back(point);
  }
  for (Ladder& ladder : sql::read_ladders(db, account_id, {})) {
    all.emplace_back(ladder.rules, "ladder", std::move(ladder.history));
  }
  for (RatingSeries& series : all) {
    thin(series.points);
    // Anyone may read these, and is not to learn at what hours a player is about.
    for (RatingPoint& point : series.points) point.at = point.at / one_day * one_day + one_day / 2;
  }
  return all;
}

}  // namespace

Progress::Progress(db::Pool& pool, DownloadLimit& downloads, std::span<const game::Rules> offered)
    : pool_(pool), downloads_(downloads) {
  for (const game::Rules& rules : offered) {
    if (rules.lineups.front().sides.size() > 1) rules_.push_back(rules.id);
  }
}

Awaitable<std::vector<Ladder>> Progress::ladders(const Caller& caller, std::string player) {
  CO_TRY_ASSIGN(const std::string id, co_await id_of(caller, std::move(player)));
  CO_TRY_ASSIGN(auto all, co_await pool_.run(db::Queue::downloads,
                                             std::bind_back(sql::read_ladders, id, rules_)));
  all.resize(rules_.size());
  co_return all;
}

Awaitable<std::vector<RatingSeries>> Progress::history(const Caller& caller, std::string player) {
  CO_TRY_ASSIGN(const std::string id, co_await id_of(caller, std::move(player)));
  co_return co_await pool_.run(db::Queue::downloads, std::bind_back(read_series, id));
}

// Behind the settling of games, which the long reading then need not hold up.
Awaitable<std::string> Progress::id_of(const Caller& caller, std::string player) {
  CO_TRY(downloads_.count(caller));
  co_return co_await pool_.run(db::Queue::results, std::bind_back(sql::find_player, player));
}

}  // namespace sixfold::server
