#include "server/lobby/matchmaker.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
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

bool accepts(const Entrant& entrant, const Entrant& others, Time now) {
  for (const Seek* seek : entrant.members) {
    for (const Seek* other : others.members) {
      const long shown = std::lround(other->standing.rating);
      if (shown < seek->rivals.least || shown > seek->rivals.most) return false;
      if (blocks(*seek, *other)) return false;
    }
  }
  const double seconds = static_cast<double>(now - entrant.since) / 1000;
  const double window = Matchmaker::first_window + Matchmaker::window_per_second * seconds;
  // Whoever is about to get the AI would rather have any person.
  return gap(entrant, others) <= window || wait_is_over(entrant, now);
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

/// The anchor and, nearest in rating first, as many others as fit with all and have seats.
Entrants gather(const Entrant& anchor, const Entrants& waiting, const Teams& teams, Time now) {
  Entrants candidates;
  for (const Entrant* other : waiting) {
    if (other != &anchor && fit(anchor, *other, now)) candidates.push_back(other);
  }
  std::ranges::stable_sort(candidates, {}, [&](auto* other) { return gap(anchor, *other); });

  const auto seats = static_cast<std::size_t>(std::ranges::distance(std::views::join(teams)));
  Entrants chosen{&anchor};
  for (const Entrant* other : candidates) {
    if (head_count(chosen) == seats) break;
    if (!std::ranges::all_of(chosen, [&](auto* each) { return fit(*each, *other, now); })) continue;
    chosen.push_back(other);
    Teams open = teams;
    if (head_count(chosen) > seats || !seat_parties(chosen, open)) chosen.pop_back();
  }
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
  Entrants waiting;
  for (const Entrant& entrant : entrants) waiting.push_back(&entrant);
  for (const Entrant& anchor : entrants) {
    if (!std::ranges::contains(waiting, &anchor)) continue;
    Entrants chosen = gather(anchor, waiting, teams, now);
    if (head_count(chosen) < seats) {
      if (!wait_is_over(anchor, now)) continue;
      // Whoever chose to hold out longer for people is not swept into a game with the AI.
      std::erase_if(chosen, [&](auto* other) { return other->fill_after > anchor.fill_after; });
    }
    tables.push_back(seat(chosen, teams, random));
    for (const Entrant* entrant : chosen) std::erase(waiting, entrant);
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
