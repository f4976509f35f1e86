#include "server/lobby/matchmaker.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "sixfold/base/search.hpp"

namespace sixfold::server {
namespace {

using Party = std::vector<const Seek*>;

double gap(const Seek& a, const Seek& b) { return std::abs(a.standing.rating - b.standing.rating); }

bool out_of_patience(const Seek& seek, Time now) { return now - seek.since >= seek.fill_after; }

bool fit(const Seek& a, const Seek& b, Time now) {
  const auto accepts = [&](const Seek& seek, const Seek& other) {
    const double seconds = static_cast<double>(now - seek.since) / 1000;
    const double window = Matchmaker::first_window + Matchmaker::window_per_second * seconds;
    const long shown = std::lround(other.standing.rating);
    if (shown < seek.rivals.least || shown > seek.rivals.most) return false;
    // Whoever is about to get the AI would rather have any person.
    return !seek.standing.blocked.contains(other.account.id) &&
           (gap(seek, other) <= window || out_of_patience(seek, now));
  };
  return accepts(a, b) && accepts(b, a);
}

/// The anchor and, nearest in rating first, as many others as fit with all and have seats.
Party gather(const Seek& anchor, const Party& waiting, std::size_t seats, Time now) {
  Party candidates;
  for (const Seek* other : waiting) {
    if (other != &anchor && fit(anchor, *other, now)) candidates.push_back(other);
  }
  std::ranges::stable_sort(candidates, {}, [&](const Seek* other) { return gap(anchor, *other); });
  Party party{&anchor};
  for (const Seek* other : candidates) {
    if (party.size() == seats) break;
    if (std::ranges::all_of(party, [&](auto* member) { return fit(*member, *other, now); })) {
      party.push_back(other);
    }
  }
  return party;
}

/// A rough guess at the level that gives this rating a game: 3 at 1500, and one more each 200.
Ai ai_for(double rating) {
  const auto level = Ai::default_level + static_cast<int>(std::lround((rating - 1500) / 200));
  return {std::clamp(level, min_level, max_level)};
}

command::Create seat(const Party& party, std::mt19937_64& random) {
  command::Create table = party.front()->table;
  std::string sides = table.setup.sides;
  std::ranges::shuffle(sides, random);
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const Occupant occupant =
        i < party.size() ? Occupant(party[i]->account) : ai_for(party.front()->standing.rating);
    table.seats.push_back({sides[i] - '0', occupant});
  }
  table.rated = table.rated && party.size() == sides.size();
  table.seed = random();
  return table;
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

std::vector<command::Create> Matchmaker::match(Time now, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  std::vector<command::Create> tables;
  std::vector<std::string> served;
  for (const auto& [key, pool] : pools_) {
    Party waiting;
    for (const Seek& seek : pool) waiting.push_back(&seek);
    for (const Seek& anchor : pool) {
      if (!std::ranges::contains(waiting, &anchor)) continue;
      const std::size_t seats = anchor.table.setup.sides.size();
      Party party = gather(anchor, waiting, seats, now);
      if (party.size() < seats) {
        if (!out_of_patience(anchor, now)) continue;
        // Whoever chose to hold out longer for people is not swept into a game with the AI.
        std::erase_if(party, [&](auto* member) { return member->fill_after > anchor.fill_after; });
      }
      tables.push_back(seat(party, random));
      for (const Seek* member : party) {
        std::erase(waiting, member);
        served.push_back(member->account.id);
      }
    }
  }
  for (const auto& id : served) remove(id);
  return tables;
}

}  // namespace sixfold::server
