#include "server/seats/pace.hpp"

#include <algorithm>

#include "engine-core/table/timing.hpp"

namespace sixfold::server {
namespace {

/// The only answer to one's own move is easier to follow than several in a row.
constexpr Millis two_seat_pace = 400;

/// An answer is never held back for more than this part of its clock.
constexpr int paces_per_clock = 100;

/// The AI seats of a table share this many paces in a round: one each, when there are five.
constexpr int paces_per_round = 5;

}  // namespace

bool person_waits(const Table& table) {
  return std::ranges::any_of(table.seats(), [&](const Seat& seat) {
    return !seat.ai_level() && table.game().in_play(seat.side);
  });
}

Pace pace_at(const Table& table, const AiSettings& settings, Time now) {
  Pace pace{std::min(settings.pace, settings.max_search_time)};
  if (const auto left = time_left(table, table.game().turn(), now)) {
    pace.least = std::min(pace.least, *left / paces_per_clock);
  }
  if (table.seats().size() <= 2) {
    pace.least = std::min(pace.least, two_seat_pace);
  } else if (person_waits(table)) {
    const auto ais = std::ranges::count_if(table.seats(), [&](const Seat& seat) {
      return seat.ai_level() && table.game().in_play(seat.side);
    });
    pace.max_search_time = settings.pace * paces_per_round / ais;
  }
  return pace;
}

}  // namespace sixfold::server
