#include "server/hosting/summary.hpp"

#include <algorithm>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include "engine-core/table/event_json.hpp"

namespace sixfold::server {
namespace {

namespace json = boost::json;

struct ListedSeat {
  int side = 0;
  std::optional<Occupant> occupant;
  std::optional<Account> invited;

  static constexpr JsonField json_fields[]{{.name = "invited", .optional = true}};
};
BOOST_DESCRIBE_STRUCT(ListedSeat, (), (side, occupant, invited))

std::string text_of(const TableSummary& table) {
  json::array seats;
  for (const Seat& seat : table.seats) {
    seats.push_back(to_json(ListedSeat{seat.side, seat.occupant, seat.invited}));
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
  const json::value parsed = json::parse(stored.text);
  JsonReader in(parsed, Sender::server);
  TableSummary summary{.id = std::move(stored.id), .seq = stored.seq};
  in.read({"created_at"}, summary.created_at);
  in.read({"rules"}, summary.rules);
  in.read({"host"}, summary.host);
  if (in.get<std::string>({"status"}) != name(Status::waiting)) summary.status = Status::playing;
  in.read({"rounds"}, summary.rounds);
  in.read({"clock"}, summary.clock);
  in.read({"listed"}, summary.listed);
  in.read({"rated"}, summary.rated);
  for (auto& [side, occupant, invited] : in.get<std::vector<ListedSeat>>({"seats"})) {
    Seat& seat = summary.seats.emplace_back(side);
    seat.occupant = std::move(occupant);
    seat.invited = std::move(invited);
    summary.sides += std::to_string(seat.side);
  }
  // One that was stored before there were teams and goals has neither field.
  in.read({.name = "sides", .optional = true}, summary.sides);
  in.read({.name = "goal", .optional = true}, summary.goal);
  if (const auto read = in.finish(); !read) throw std::runtime_error(read.error().message);
  summary.text = text_of(summary);
  return summary;
}

bool changes_summary(std::span<const Event> events) {
  using namespace event;
  return std::ranges::any_of(
      events, is_any<Created, Invited, Seated, Vacated, Started, Finished, Closed, AccountChanged>);
}

}  // namespace sixfold::server
