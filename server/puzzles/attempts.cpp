#include "server/puzzles/attempts.hpp"

namespace sixfold::server::puzzles {
namespace {

/// A newcomer to the cube starts among the easiest, and rises slowly.
Rating first_rating(game::Family game) {
  return game == game::Family::chess ? Rating{.value = 1000, .deviation = 250}
                                     : Rating{.value = 550, .deviation = 150};
}

constexpr double puzzle_deviation = 100;

}  // namespace

Standing standing_of(db::Connection& db, const std::string& account_id, game::Family game) {
  const char* query = R"(
    select rating, deviation, volatility, id from puzzle_attempts
    where account_id = $1 and game = $2 and rating is not null order by id desc limit 1)";
  return db.find<Standing>(query, account_id, game).value_or(Standing{first_rating(game)});
}

std::optional<Attempt> find_attempt(db::Connection& db, const std::string& account_id,
                                    const std::string& puzzle_id) {
  const char* query = R"(
    select solved, round(rating_before), round(rating), deviation > $3 from puzzle_attempts
    where account_id = $1 and puzzle_id = $2)";
  return db.find<Attempt>(query, account_id, puzzle_id, Rating::provisional_deviation);
}

Attempt record_attempt(db::Connection& db, const std::string& account_id,
                       const StoredPuzzle& stored, bool solved) {
  db::Transaction transaction(db);
  db.execute("select from accounts where id = $1 for no key update", account_id);
  const Rating before = standing_of(db, account_id, stored.game).rating;
  const Encounter meeting{{.value = 1.0 * stored.puzzle.rating, .deviation = puzzle_deviation},
                          solved ? 1.0 : 0.0};
  const Rating after = after_period(before, {&meeting, 1});
  const auto if_rated = [&](double value) {
    return stored.table ? std::nullopt : std::optional(value);
  };
  db.execute(R"(
    insert into puzzle_attempts (
      account_id, puzzle_id, game, solved, rating_before, rating, deviation, volatility)
    select id, $2, $3, $4, $5, $6, $7, $8 from accounts where id = $1 on conflict do nothing)",
             account_id, stored.id, stored.game, solved, if_rated(before.value),
             if_rated(after.value), if_rated(after.deviation), if_rated(after.volatility));
  transaction.commit();
  return find_attempt(db, account_id, stored.id).value_or(Attempt{solved});
}

Tally tally_of(db::Connection& db, const std::string& account_id, game::Family game) {
  const char* query = R"(
    with own as (select id, solved from puzzle_attempts where account_id = $1 and game = $2)
    select count(*), count(*) filter (where solved),
      count(*) filter (where id > (select coalesce(max(id), 0) from own where not solved))
    from own)";
  return db.one<Tally>(query, account_id, game);
}

Streak streak_of(db::Connection& db, const std::string& account_id, Millis offset,
                 std::int64_t today) {
  const char* query = R"(
    select distinct (millis(at) + $2) / $3 as day from puzzle_attempts
    where account_id = $1 and solved order by day)";
  Streak streak;
  std::int64_t last = 0;
  for (const auto day : db.query<std::int64_t>(query, account_id, offset, one_day)) {
    streak.days = day == std::exchange(last, day) + 1 ? streak.days + 1 : 1;
    streak.best = std::max(streak.best, streak.days);
  }
  if (last < today - 1) streak.days = 0;
  streak.today = last >= today;
  return streak;
}

}  // namespace sixfold::server::puzzles
