#pragma once

#include <list>
#include <map>
#include <set>
#include <vector>

#include "engine-core/table/command_json.hpp"

namespace sixfold::server {

/// The ratings that a seeker will meet, both ends included.
struct RatingRange {
  static constexpr int limit = 10'000;

  int least = -limit;
  int most = limit;
};
BOOST_DESCRIBE_STRUCT(RatingRange, (), (least, most))

/// What matchmaking needs to know of a person.
struct Standing {
  double rating = 1500;
  std::set<std::string> blocked;  ///< The ids of accounts that block this one, or that it blocks.
};
BOOST_DESCRIBE_STRUCT(Standing, (), (rating, blocked))

/// Friends who want seats on one team. Seeks with equal parties wait for each other.
struct Party {
  static constexpr int min_size = 2;
  static constexpr int max_size = 5;

  std::string code;
  int size = min_size;

  auto operator<=>(const Party&) const = default;

  static constexpr JsonField json_fields[]{client_id_field("code"),
                                           {.name = "size", .least = min_size, .most = max_size}};
};
BOOST_DESCRIBE_STRUCT(Party, (), (code, size))

/// One person looking for a game. Bots meet only bots.
struct Seek {
  static constexpr Millis default_fill_after = 15'000;

  Account account;
  Standing standing;
  command::Create table;  ///< Its rules, sides, clock and whether it is rated make the pool.
  Millis fill_after = default_fill_after;
  RatingRange rivals;
  Time since = 0;  ///< By this node's clock, so it does not travel.
  std::optional<Party> party;
};
BOOST_DESCRIBE_STRUCT(Seek, (), (account, standing, table, fill_after, rivals, party))

/// Sorts seeks into tables. Like a table it is pure: time and chance are passed in.
class Matchmaker {
 public:
  /// Two people fit if their ratings differ by no more than the window of each, which widens. A
  /// party counts as one, with its mean rating.
  static constexpr double first_window = 100;
  static constexpr double window_per_second = 50;

  /// Replaces any earlier seek of the account. `seek.table.setup.sides` must be filled in,
  /// and have a team that holds its party.
  void add(Seek seek);
  void remove(const std::string& account_id);

  /// Keeps the account's seek, if it has one, from meeting the other account.
  void block(const std::string& account_id, const std::string& other_id);

  [[nodiscard]] bool empty() const { return pools_.empty(); }

  /// Takes out all who can play now, as tables with every seat filled and in a drawn order. Those
  /// who have waited longest are served first.
  std::vector<command::Create> match(Time now, std::uint64_t seed);

 private:
  using PoolKey = std::tuple<std::string, std::string, std::optional<TimeControl>, bool, bool>;
  using Pool = std::list<Seek>;  ///< Oldest first.

  std::map<PoolKey, Pool> pools_;
  std::map<std::string, std::pair<PoolKey, Pool::iterator>> by_account_;
};

}  // namespace sixfold::server
