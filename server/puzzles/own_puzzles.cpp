#include "server/puzzles/own_puzzles.hpp"

#include <boost/scope/scope_exit.hpp>

#include "engine-core/game/replay.hpp"
#include "engine-core/puzzle/labels.hpp"
#include "server/eventlog/stored_log.hpp"
#include "server/puzzles/collection.hpp"

namespace sixfold::server {
namespace {

struct Unsearched {
  TableId table;
  game::Side side = 0;
  int games_left = 0;
  std::shared_ptr<game::Game> game;  ///< Null if its log is damaged.
};

std::optional<Unsearched> latest_unsearched(db::Connection& db, const std::string& account_id,
                                            game::Family family) {
  // The offset keeps the planner, which cannot guess how many fit, from reading all results.
  const char* query = R"(
    select table_id, side, count(*) over () - 1 from (
      select result_id as id, table_id, side from result_seats s, lateral (
        select table_id from results where id = s.result_id and steps > 4
          and (split_part(rules, '/', 1) in ('chess', 'chess960')) = $2 offset 0) as r
      where account_id = $1 and score is not null
      order by result_id desc limit $3) as latest
    where not exists (
      select from searched_games where account_id = $1 and table_id = latest.table_id)
    order by id desc limit 1)";
  const auto row = db.find<std::tuple<TableId, int, int>>(
      query, account_id, family == game::Family::chess, OwnPuzzles::latest_games);
  if (!row) return std::nullopt;
  auto latest = std::make_from_tuple<Unsearched>(*row);
  try {
    if (const auto table = sql::replay(db, latest.table)) latest.game = table->game().clone();
  } catch (const std::runtime_error& error) {
    if (db::is_outage(error)) throw;
  }
  return latest;
}

}  // namespace

Awaitable<GameSearch> OwnPuzzles::search_a_game(const Caller& caller, game::Family family) {
  CO_TRY(caller.require(Scope::play));
  const std::string& account_id = caller.account().id;
  CO_TRY(searches_.spend(caller.address, "searches of games from your address"));
  if (searching_.size() >= most_at_once || !searching_.insert(account_id).second) {
    co_return refuse(ErrorCode::unavailable, "the server is busy searching games: try again");
  }
  // The set goes with this object, which a coroutine that is left waiting may outlive.
  boost::scope::scope_exit leave([this, account_id, alive = std::weak_ptr(lifetime_)] {
    if (!alive.expired()) searching_.erase(account_id);
  });

  CO_TRY_ASSIGN(const auto latest,
                co_await pool_.run(db::Queue::results,
                                   std::bind_back(latest_unsearched, account_id, family)));
  if (!latest) co_return GameSearch{};
  std::vector<puzzle::Puzzle> found;
  if (latest->game) {
    CO_TRY_ASSIGN(found, co_await missed_by(latest->side, *latest->game));
  }
  CO_TRY(co_await pool_.run(db::Queue::accounts, [&](db::Connection& db) {
    db::Transaction transaction(db);
    const char* mark = R"(
      insert into searched_games select id, $2 from accounts where id = $1 on conflict do nothing)";
    if (db.execute(mark, account_id, latest->table) == 0) return;
    puzzles::add(db, found, {.owner_id = account_id, .table = latest->table});
    transaction.commit();
  }));
  co_return GameSearch{static_cast<int>(found.size()), latest->games_left};
}

Awaitable<std::vector<puzzle::Puzzle>> OwnPuzzles::missed_by(game::Side side, game::Game& game) {
  const std::vector<game::Step> steps(std::from_range, game.steps() | std::views::take(most_steps));
  while (game.undo()) {
  }
  std::vector<puzzle::Puzzle> missed;
  const auto examine = [&](const game::Step& played) -> std::optional<eval::CubeBatch> {
    auto found = puzzle::propose(game, screen_).value_or(std::nullopt);
    if (!found) return std::nullopt;
    // A move that was there to be found for several turns makes one puzzle.
    const bool repeated = !missed.empty() && missed.back().moves[1] == found->moves[1];
    const auto verdict = puzzle::judge(*found, {&played.action, 1});
    if (repeated || !verdict || verdict->status != puzzle::Verdict::Status::wrong) return {};
    if (!puzzle::confirm(*found, confirm_).value_or(false)) return std::nullopt;
    puzzle::label(*found);
    found->source = "Your own game, confirmed by Sixfold";
    missed.push_back(*std::move(found));
    return std::nullopt;
  };
  for (const game::Step& step : steps) {
    if (missed.size() == most_from_a_game) break;
    if (step.side == side && !step.ruling) {
      CO_TRY(co_await background_.run(false, std::bind_front(examine, std::cref(step))));
    }
    CO_TRY(game::replay(game, step.action));
  }
  co_return missed;
}

}  // namespace sixfold::server
