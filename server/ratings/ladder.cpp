#include "server/ratings/ladder.hpp"

#include <cmath>

#include "engine-core/base/search.hpp"
#include "server/ratings/glicko.hpp"

namespace sixfold::server {
namespace {

/// A level scores from 65% to 85% against the one below it, and 200 points stand for 76%.
constexpr int points_per_level = 200;
constexpr int rating_of_level(int level) { return 400 + points_per_level * level; }
constexpr double level_deviation = 50;
/// One win, or one loss, leads to another level.
constexpr Rating first_rung{.value = rating_of_level(2), .deviation = 300};

struct Climb {
  Ladder ladder;
  Rating rating = first_rung;

  explicit Climb(std::string rules) : ladder{std::move(rules)} {
    for (int level = min_level; level <= max_level; ++level) {
      ladder.rungs.emplace_back(level, rating_of_level(level));
    }
  }

  /// A game among many is a meeting with each rival, and `score` is their mean.
  void add(int level, double score, int rivals, Time at) {
    Rung& rung = ladder.rungs.at(level - min_level);
    ++rung.games;
    if (score == 1) ++rung.wins;
    const Encounter meeting{{.value = 1.0 * rung.rating, .deviation = level_deviation}, score};
    rating = after_period(rating, std::vector(rivals, meeting));
    ladder.history.emplace_back(at, static_cast<int>(std::lround(rating.value)));
  }

  Ladder finish() && {
    ladder.rating = static_cast<int>(std::lround(rating.value));
    ladder.provisional = rating.provisional();
    const double levels = (rating.value - rating_of_level(0)) / points_per_level;
    ladder.next_level = std::clamp(static_cast<int>(std::lround(levels)), min_level, max_level);
    return std::move(ladder);
  }
};

bool starts_as_usual(const Table& table) {
  if (table.settings().drawn) return true;
  const game::Setup& setup = table.game().setup();
  const auto usual = game::start({.rules = setup.rules, .sides = setup.sides});
  return usual && (*usual)->position() == setup.position;
}

}  // namespace

std::optional<int> ladder_level(const Table& table) {
  std::optional<int> level;
  const Seat* own = nullptr;
  for (const Seat& seat : table.seats()) {
    const Ai* ai = seat.ai();
    if (ai == nullptr && std::exchange(own, &seat) != nullptr) return std::nullopt;
    if (ai == nullptr) continue;
    if (!ai->engine.empty() || level.value_or(ai->level) != ai->level) return std::nullopt;
    level = ai->level;
  }
  if (own == nullptr || table.team_of(own->side)) return std::nullopt;
  const bool helped = std::ranges::any_of(table.events(), [](const Event& event) {
    const auto* step = std::get_if<event::Stepped>(&event.body);
    return (step != nullptr && step->stand_in) ||
           std::holds_alternative<event::Hinted>(event.body) ||
           std::holds_alternative<event::TakenBack>(event.body);
  });
  const auto outcome = table.game().outcome();
  const bool stopped_ahead = outcome && outcome->reason == game::EndReason::agreement &&
                             outcome->places.at(own->side - 1) == 1;
  return helped || stopped_ahead || !starts_as_usual(table) ? std::nullopt : level;
}

std::vector<Ladder> sql::read_ladders(db::Connection& db, const std::string& account_id,
                                      const std::vector<std::string>& rules) {
  const char* query = R"(
    select rules, ladder_level, score,
      (select count(*) - 1 from result_seats where result_id = r.id), millis(finished_at)
    from result_seats s join results r on r.id = s.result_id
    where account_id = $1 and ladder_level is not null order by r.id)";
  std::vector<Climb> climbs(rules.begin(), rules.end());
  using Row = std::tuple<std::string, int, double, int, Time>;
  for (const auto& [id, level, score, rivals, at] : db.query<Row>(query, account_id)) {
    const auto climb = std::ranges::find(climbs, id, [](auto& each) { return each.ladder.rules; });
    (climb == climbs.end() ? climbs.emplace_back(id) : *climb).add(level, score, rivals, at);
  }
  std::vector<Ladder> ladders;
  ladders.reserve(climbs.size());
  for (Climb& climb : climbs) ladders.push_back(std::move(climb).finish());
  return ladders;
}

}  // namespace sixfold::server
