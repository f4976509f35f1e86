#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine-core/match/openings.hpp"
#include "engine-core/match/tally.hpp"

namespace sixfold::match {

/// A match is played in sets. The games of a set share an opening, and the first player takes each
/// seat once, with the second player in all the others. With two seats a set is the usual pair.
/// A team counts as one seat.
struct Plan {
  game::Setup setup;
  std::array<PlayerSpec, 2> players;
  bool balance = false;  ///< The first player takes every seat, and each game has its own opening.
  std::vector<Opening> openings;
  std::optional<int> random_plies;  ///< By default, only where nothing else varies the start.
  int games = 100;                  ///< Rounded up to whole sets.
  int concurrency = 1;
  std::uint64_t seed = 1;
  RefereeRules rules;
  std::optional<Sprt> sprt;

  /// The index of the player in one of a game's seats.
  [[nodiscard]] int player_at(int seat, const GameRecord& record) const {
    return balance ? 0 : record.player_at(seat);
  }
};

struct Summary {
  enum class Stop { finished, sprt, interrupted, failed };

  std::array<std::string, 2> names;  ///< Never the same.
  int planned_games = 0;
  Tally tally;
  Stop stop = Stop::finished;
  std::optional<Error> failure;  ///< Why the match could not go on.
};

/// "finished", "sprt", "interrupted" or "failed".
std::string_view name(Summary::Stop stop);

/// Called as each game ends, never from two threads at once. A refusal ends the match.
using GameListener = std::function<Result<void>(const GameRecord&, const Summary&)>;

/// Refuses a plan that cannot start. The match ends early when `stop` is set, by the caller or by
/// the match itself, and games that are under way then are dropped.
Result<Summary> run(const Plan& plan, const GameListener& listener, std::atomic<bool>& stop);

}  // namespace sixfold::match
