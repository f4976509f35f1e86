#include "server/lobby/matchmaker.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <random>
#include <ranges>

#include "engine-core/base/search.hpp"

namespace sixfold::server {
namespace {

/// Who is matched as one: a seeker alone, or a whole party.
struct Entrant {
  std::vector<const Seek*> members;
  double rating = 0;      ///< Their mean.
  Time since = 0;         ///< When the last of them came.
  Millis fill_after = 0;  ///< The longest of theirs.
};

using Entrants = std::vector<const Entrant*>;
using Teams = std::vector<std::vector<Side>>;

bool blocks(const Seek& seek, const Seek& other) {
  return seek.standing.blocked.contains(other.account.id);
}

Entrant entrant_of(std::vector<const Seek*> members) {
  Entrant entrant{std::move(members)};
  for (const Seek* member : entrant.members) {
    entrant.rating += member->standing.rating / static_cast<double>(entrant.members.size());
    entrant.since = std::max(entrant.since, member->since);
    entrant.fill_after = std::max(entrant.fill_after, member->fill_after);
  }
  return entrant;
}

/// Oldest first, and without those whose party is not complete.
std::vector<Entrant> entrants_of(const std::list<Seek>& pool) {
  std::vector<Entrant> entrants;
  std::map<Party, std::vector<const Seek*>> gathering;
  for (const Seek& seek : pool) {
    if (!seek.party) {
      entrants.push_back(entrant_of({&seek}));
      continue;
    }
    auto& friends = gathering[*seek.party];
    const auto has_block = [&](const Seek* other) {
      return blocks(seek, *other) || blocks(*other, seek);
    };
    if (std::ranges::any_of(friends, has_block)) continue;
    friends.push_back(&seek);
    if (std::ssize(friends) == seek.party->size) {
      entrants.push_back(entrant_of(std::exchange(friends, {})));
    }
  }
  return entrants;
}

std::size_t head_count(const Entrants& entrants) {
  std::size_t count = 0;
  for (const Entrant* entrant : entrants) count += entrant->members.size();
  return count;
}

double gap(const Entrant& a, const Entrant& b) { return std::abs(a.rating - b.rating); }

bool wait_is_over(const Entrant& entrant, Time now) {
  return now - entrant.since >= entrant.fill_after;
}

/// The largest gap in rating that the entrant accepts.
double window_of(const Entrant& entrant, Time now) {
  // Whoever is about to get the AI would rather have any person.
  if (wait_is_over(entrant, now)) return std::numeric_limits<double>::infinity();
  const double seconds = static_cast<double>(now - entrant.since) / 1000;
  return Matchmaker::first_window + Matchmaker::window_per_second * seconds;
}

bool accepts(const Entrant& entrant, const Entrant& others, Time now) {
  for (const Seek* seek : entrant.members) {
    for (const Seek* other : others.members) {
      const long shown = std::lround(other->standing.rating);
      if (shown < seek->rivals.least || shown > seek->rivals.most) return false;
      if (blocks(*seek, *other)) return false;
    }
  }
  return gap(entrant, others) <= window_of(entrant, now);
}

bool fit(const Entrant& a, const Entrant& b, Time now) {
  return accepts(a, b, now) && accepts(b, a, now);
}

/// Takes each party's seats out of one team: the largest party first, each from the team with the
/// least room that holds it. Empty if some party finds none.
std::optional<std::map<const Seek*, Side>> seat_parties(Entrants entrants, Teams& teams) {
  std::ranges::stable_sort(entrants, std::greater(),
                           [](const Entrant* entrant) { return entrant->members.size(); });
  std::map<const Seek*, Side> seats;
  for (const Entrant* entrant : entrants) {
    if (entrant->members.size() == 1) break;
    std::ranges::stable_sort(teams, {}, [](const auto& team) { return team.size(); });
    const auto team = std::ranges::find_if(
        teams, [&](const auto& open) { return open.size() >= entrant->members.size(); });
    if (team == teams.end()) return std::nullopt;
    for (const Seek* member : entrant->members) {
      seats[member] = team->back();
      team->pop_back();
    }
  }
  return seats;
}

/// The entrants who have no table yet, by rating. They must lie in one array, oldest first.
class Waiting {
 public:
  explicit Waiting(const std::vector<Entrant>& entrants) {
    for (const Entrant& entrant : entrants) {
      rising_.emplace(entrant.rating, &entrant);
      falling_.emplace(-entrant.rating, &entrant);
    }
  }

  [[nodiscard]] bool contains(const Entrant& entrant) const {
    return rising_.contains({entrant.rating, &entrant});
  }

  void erase(const Entrant& entrant) {
    rising_.erase({entrant.rating, &entrant});
    falling_.erase({-entrant.rating, &entrant});
  }

  /// Visits those rated from `least` to `most` until `visit` returns false: the nearest to the
  /// anchor first, and of two as near the older.
  void visit_nearest(const Entrant& anchor, double least, double most, const auto& visit) const {
    const double just_below = std::nextafter(anchor.rating, std::numeric_limits<double>::lowest());
    auto up = rising_.lower_bound({std::max(anchor.rating, least), nullptr});
    auto down = falling_.lower_bound({-std::min(just_below, most), nullptr});
    const auto rank = [&](auto at) { return std::pair(gap(anchor, *at->second), at->second); };
    while (true) {
      const bool above = up != rising_.end() && up->second->rating <= most;
      const bool below = down != falling_.end() && down->second->rating >= least;
      if (!above && !below) return;
      auto& nearest = above && (!below || rank(up) < rank(down)) ? up : down;
      if (!visit(*nearest->second)) return;
      ++nearest;
    }
  }

 private:
  using Ranking = std::set<std::pair<double, const Entrant*>>;

  Ranking rising_;
  Ranking falling_;  ///< By the negated rating, so that equals are oldest first here too.
};

/// The anchor and, nearest in rating first, as many others as fit with all and have seats.
Entrants gather(const Entrant& anchor, const Waiting& waiting, const Teams& teams, Time now) {
  // Nobody fits who is more than a point beyond these: ranges are of rounded ratings.
  double least = anchor.rating - window_of(anchor, now);
  double most = anchor.rating + window_of(anchor, now);
  for (const Seek* member : anchor.members) {
    least = std::max<double>(least, member->rivals.least);
    most = std::min<double>(most, member->rivals.most);
  }

  const auto seats = static_cast<std::size_t>(std::ranges::distance(std::views::join(teams)));
  Entrants chosen{&anchor};
  waiting.visit_nearest(anchor, least - 1, most + 1, [&](const Entrant& other) {
    const auto fits_other = [&](const Entrant* each) { return fit(*each, other, now); };
    if (&other == &anchor || !std::ranges::all_of(chosen, fits_other)) return true;
    chosen.push_back(&other);
    Teams open = teams;
    if (head_count(chosen) > seats || !seat_parties(chosen, open)) chosen.pop_back();
    return head_count(chosen) < seats;
  });
  return chosen;
}

/// A rough guess at the level that gives this rating a game: 3 at 1500, and one more each 200.
Ai ai_for(double rating) {
  const auto level = Ai::default_level + static_cast<int>(std::lround((rating - 1500) / 200));
  return {std::clamp(level, min_level, max_level)};
}

command::Create seat(const Entrants& chosen, Teams teams, std::mt19937_64& random) {
  std::ranges::shuffle(teams, random);
  for (auto& team : teams) std::ranges::shuffle(team, random);
  const auto kept = seat_parties(chosen, teams).value();
  std::vector<Side> open(std::from_range, std::views::join(teams));
  std::ranges::shuffle(open, random);

  command::Create table = chosen.front()->members.front()->table;
  auto next = open.begin();
  for (const Entrant* entrant : chosen) {
    for (const Seek* member : entrant->members) {
      table.seats.push_back({kept.contains(member) ? kept.at(member) : *next++, member->account});
    }
  }
  table.rated = table.rated && next == open.end();
  for (; next != open.end(); ++next) table.seats.emplace_back(*next, ai_for(chosen[0]->rating));
  table.seed = random();
  return table;
}

/// Adds the tables of one pool.
void match_pool(const std::list<Seek>& pool, Time now, std::mt19937_64& random,
                std::vector<command::Create>& tables) {
  const std::string& lineup = pool.front().table.setup.sides;
  const Teams teams = game::teams_of(lineup);
  const std::size_t seats = game::sides_of(lineup).size();
  const std::vector<Entrant> entrants = entrants_of(pool);
  Waiting waiting(entrants);
  for (const Entrant& anchor : entrants) {
    if (!waiting.contains(anchor)) continue;
    Entrants chosen = gather(anchor, waiting, teams, now);
    if (head_count(chosen) < seats) {
      if (!wait_is_over(anchor, now)) continue;
      // Whoever chose to hold out longer for people is not swept into a game with the AI.
      std::erase_if(chosen, [&](auto* other) { return other->fill_after > anchor.fill_after; });
    }
    tables.push_back(seat(chosen, teams, random));
    for (const Entrant* entrant : chosen) waiting.erase(*entrant);
  }
}

}  // namespace

void Matchmaker::add(Seek seek) {
  const std::string id = seek.account.id;
  remove(id);
  const PoolKey key{seek.table.setup.rules.id, seek.table.setup.sides, seek.table.clock,
                    seek.table.rated, seek.account.bot};
  Pool& pool = pools_[key];
  by_account_[id] = {key, pool.insert(pool.end(), std::move(seek))};
}

void Matchmaker::remove(const std::string& account_id) {
  const auto entry = by_account_.extract(account_id);
  if (!entry) return;
  const auto pool = pools_.find(entry.mapped().first);
  pool->second.erase(entry.mapped().second);
  if (pool->second.empty()) pools_.erase(pool);
}

void Matchmaker::block(const std::string& account_id, const std::string& other_id) {
  const auto found = by_account_.find(account_id);
  if (found != by_account_.end()) found->second.second->standing.blocked.insert(other_id);
}

std::vector<command::Create> Matchmaker::match(Time now, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  std::vector<command::Create> tables;
  for (const auto& [key, pool] : pools_) match_pool(pool, now, random, tables);
  for (const command::Create& table : tables) {
    for (const auto& [side, occupant] : table.seats) {
      if (const auto* person = std::get_if<Account>(&occupant)) remove(person->id);
    }
  }
  return tables;
}

}  // namespace sixfold::server
