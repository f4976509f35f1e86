#include "server/hosting/summary.hpp"

#include <algorithm>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include "engine-core/table/event_json.hpp"
#include "engine-core/table/json_reading.hpp"

namespace sixfold::server {
namespace {

namespace json = boost::json;

std::string text_of(const TableSummary& table) {
  json::array seats;
  for (const Seat& seat : table.seats) {
    const json::value occupant = seat.occupant ? to_json(*seat.occupant) : nullptr;
    seats.push_back(json::object{{"side", seat.side}, {"occupant", occupant}});
    if (seat.invited) seats.back().as_object()["invited"] = to_json(*seat.invited);
  }
  return json::serialize(json::object{{"id", table.id},
                                      {"rules", table.rules},
                                      {"host", to_json(table.host)},
                                      {"status", name(table.status)},
                                      {"seats", std::move(seats)},
                                      {"sides", table.sides},
                                      {"rounds", table.rounds},
                                      {"goal", table.goal},
                                      {"clock", to_json(table.clock)},
                                      {"listed", table.listed},
                                      {"rated", table.rated},
                                      {"created_at", table.created_at}});
}

template <class... Kinds>
bool is_any(const Event& event) {
  return (std::holds_alternative<Kinds>(event.body) || ...);
}

}  // namespace

TableSummary summary_of(const Table& table) {
  const event::Created& settings = table.settings();
  TableSummary summary{.id = table.id(),
                       .created_at = table.created_at(),
                       .rules = settings.rules,
                       .host = settings.host,
                       .status = table.status(),
                       .sides = settings.sides,
                       .rounds = settings.rounds,
                       .goal = settings.goal.value_or(game::Setup::no_goal),
                       .clock = settings.clock,
                       .listed = settings.listed,
                       .rated = settings.rated,
                       .seq = table.seq()};
  for (const Seat& seat : table.seats()) {
    Seat& shown = summary.seats.emplace_back(seat.side);
    shown.occupant = seat.occupant;
    shown.invited = seat.invited;
  }
  summary.text = text_of(summary);
  return summary;
}

TableSummary parse_summary(StoredSummary stored) {
  const json::value in = json::parse(stored.text);
  const bool waiting = text_at(in, "status") == name(Status::waiting);
  TableSummary summary{.id = std::move(stored.id),
                       .created_at = in.at("created_at").as_int64(),
                       .rules = text_at(in, "rules"),
                       .host = read_account(in.at("host")),
                       .status = waiting ? Status::waiting : Status::playing,
                       .rounds = int_at(in, "rounds"),
                       .clock = read_time_control(in.at("clock")),
                       .listed = in.at("listed").as_bool(),
                       .rated = in.at("rated").as_bool(),
                       .seq = stored.seq};
  for (const json::value& each : in.at("seats").as_array()) {
    Seat& seat = summary.seats.emplace_back(int_at(each, "side"));
    if (!each.at("occupant").is_null()) seat.occupant = read_occupant(each.at("occupant"));
    if (has_field(each, "invited")) seat.invited = read_account(each.at("invited"));
    summary.sides += std::to_string(seat.side);
  }
  // One that was stored before there were teams and goals has neither field.
  if (has_field(in, "sides")) summary.sides = text_at(in, "sides");
  if (has_field(in, "goal")) summary.goal = int_at(in, "goal");
  summary.text = text_of(summary);
  return summary;
}

bool changes_summary(std::span<const Event> events) {
  using namespace event;
  return std::ranges::any_of(
      events, is_any<Created, Invited, Seated, Vacated, Started, Finished, Closed, AccountChanged>);
}

}  // namespace sixfold::server
