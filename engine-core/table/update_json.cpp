#include "engine-core/table/update_json.hpp"

#include <boost/json/serialize.hpp>

#include "engine-core/table/event_json.hpp"
#include "engine-core/table/timing.hpp"

namespace sixfold {
namespace {

namespace json = boost::json;

json::value clocks_json(const Table& table, Time now) {
  if (!table.settings().clock) return nullptr;
  json::array clocks;
  for (const Seat& seat : table.seats()) clocks.push_back(*time_left(table, seat.side, now));
  return clocks;
}

/// What is seldom so is left out of an update unless it is.
void add_passing_state(json::object& update, const Table& table, Time now) {
  if (const auto deadline = first_move_deadline(table)) {
    update["first_move_ms"] = std::max<Millis>(0, *deadline - now);
  } else if (clock_runs(table) && table.running_since() > now) {
    update["clock_starts_in_ms"] = table.running_since() - now;
  }
  if (table.abortable()) update["abortable"] = true;

  json::array offers;
  for (const Offer offer : all_offers) {
    if (table.agreed(offer).empty()) continue;
    offers.push_back({{"offer", to_json(offer)}, {"sides", to_json(table.agreed(offer))}});
  }
  if (!offers.empty()) update["offers"] = std::move(offers);

  json::array absent;
  for (const Seat& seat : table.seats()) {
    if (seat.presence == Presence::here || !table.game().in_play(seat.side)) continue;
    json::object entry{{"side", seat.side}, {"presence", to_json(seat.presence)}};
    if (const auto end = absence_deadline(table, seat)) {
      entry["grace_ms"] = std::max<Millis>(0, *end - now);
    }
    absent.push_back(std::move(entry));
  }
  if (!absent.empty()) update["absent"] = std::move(absent);
}

}  // namespace

std::string update_text(const Table& table, std::span<const Event> events, Time now) {
  const bool playing = table.status() == Status::playing;
  json::object update{{"type", "table.update"},
                      {"table", table.id()},
                      {"seq", table.seq()},
                      {"status", name(table.status())},
                      {"turn", playing ? json::value(table.game().turn()) : nullptr},
                      {"clocks_ms", clocks_json(table, now)}};
  if (playing) add_passing_state(update, table, now);
  update["events"] = to_json(events);
  return json::serialize(update);
}

}  // namespace sixfold
