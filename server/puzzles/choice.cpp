#include "server/puzzles/choice.hpp"

#include "engine-core/base/split_mix.hpp"
#include "server/puzzles/attempts.hpp"

namespace sixfold::server::puzzles {

std::optional<std::string> daily(db::Connection& db, game::Family game, std::int64_t day) {
  // Ids are digests, so their order is as good as drawn, and none comes again until all have.
  const char* query = R"(
    select ids[1 + $2 % cardinality(ids)] from (
      select array_agg(id order by id) as ids from puzzles
      where shipped and game = $1 and rating between $3 and $4) as fit
    where ids is not null)";
  const bool chess = game == game::Family::chess;
  return db.find<std::string>(query, game, day, chess ? 950 : 700, chess ? 1600 : 1300);
}

std::optional<std::string> next(db::Connection& db, const std::string& account_id,
                                game::Family game, const db::Field& theme) {
  // A little easier than an even chance, and varied.
  constexpr int below = 150;
  constexpr int above = 80;
  const Standing standing = standing_of(db, account_id, game);
  const auto draw = split_mix(std::hash<std::string>()(account_id), standing.last_attempt);
  const int target =
      static_cast<int>(standing.rating.value) - below + static_cast<int>(draw % (below + above));
  const auto nearest = [&](const std::string& higher, const std::string& lower) {
    const std::string untried = R"( as p
      where ($4::text is null or strpos(' ' || themes || ' ', ' ' || $4 || ' ') > 0)
        and not exists (select from puzzle_attempts where account_id = $1 and puzzle_id = p.id))";
    // Many have one rating, so among the nearest each account goes its own way.
    const std::string query = std::format(R"(
      select id from ((select id, rating from ({1}){0} order by rating limit 8) union all
                      (select id, rating from ({2}){0} order by rating desc limit 8)) as near
      order by abs(rating - $3) / 50, md5($1 || id) limit 1)",
                                          untried, higher, lower);
    return db.find<std::string>(query, account_id, game, target, theme);
  };
  const char* has_theme = "select from puzzle_themes where game = $1 and theme = $2";
  if (theme && db.execute(has_theme, game, theme) == 0) return std::nullopt;

  // No search passes over all of millions: one that finds nothing near the rating goes by theme.
  const std::string all =
      "select id, rating, themes from puzzles where owner_id is null and game = $2";
  auto found = nearest(all + " and rating >= $3 order by rating limit 20000",
                       all + " and rating < $3 order by rating desc limit 20000");
  if (found || !theme) return found;
  const std::string themed = "select * from (" + all +
                             " and string_to_array(themes, ' ') @> array[$4] offset 0) as themed";
  return nearest(themed + " where rating >= $3 limit 5000",
                 themed + " where rating < $3 limit 5000");
}

std::optional<std::string> next_own(db::Connection& db, const std::string& account_id,
                                    game::Family game) {
  const char* query = R"(
    select id from puzzles p where owner_id = $1 and game = $2
      and not exists (select from puzzle_attempts where account_id = $1 and puzzle_id = p.id)
    order by rating, id limit 1)";
  return db.find<std::string>(query, account_id, game);
}

}  // namespace sixfold::server::puzzles
