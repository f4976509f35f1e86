#include "server/api/server_message.hpp"

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "server/tables/event_json.hpp"

namespace sixfold::server {
namespace {

namespace json = boost::json;

constexpr int protocol_version = 1;

json::value to_json(const game::Rules& rules) {
  json::array lineups;
  for (const auto& [sides, rounds] : rules.lineups) {
    lineups.push_back(json::object{{"sides", sides}, {"rounds", rounds}});
  }
  return json::object{{"id", rules.id},
                      {"key", rules.key},
                      {"title", rules.title},
                      {"family", rules.family == game::Family::chess ? "chess" : "cube"},
                      {"lineups", std::move(lineups)}};
}

json::value to_json(const TableSummary& table) {
  json::array seats;
  for (const Seat& seat : table.seats) {
    const json::value occupant = seat.occupant ? server::to_json(*seat.occupant) : nullptr;
    seats.push_back(json::object{{"side", seat.side}, {"occupant", occupant}});
  }
  return json::object{{"id", table.id},
                      {"rules", table.rules},
                      {"host", server::to_json(table.host)},
                      {"status", name(table.status)},
                      {"seats", std::move(seats)},
                      {"rounds", table.rounds},
                      {"clock", server::to_json(table.clock)},
                      {"listed", table.listed},
                      {"rated", table.rated},
                      {"created_at", table.created_at}};
}

json::value clocks_json(const Table& table, Time now) {
  if (!table.settings().clock) return nullptr;
  json::array clocks;
  for (const Seat& seat : table.seats()) clocks.push_back(*table.time_left(seat.side, now));
  return clocks;
}

}  // namespace

std::string session_text(const Account& account) {
  return json::serialize(json::object{{"account", to_json(account)}});
}

std::string hello_text(const Account& account, std::span<const game::Rules> rules) {
  json::array offered;
  for (const auto& each : rules) offered.push_back(to_json(each));
  return json::serialize(json::object{{"type", "hello"},
                                      {"protocol", protocol_version},
                                      {"account", to_json(account)},
                                      {"rules", std::move(offered)}});
}

std::string ack_text(const std::string& id) {
  return json::serialize(json::object{{"type", "ack"}, {"id", id}});
}

std::string ack_text(const std::string& id, const TableId& table, Seq seq) {
  return json::serialize(json::object{{"type", "ack"}, {"id", id}, {"table", table}, {"seq", seq}});
}

std::string refusal_text(const std::optional<std::string>& id, const Refusal& refusal) {
  return json::serialize(json::object{{"type", "error"},
                                      {"id", id ? json::value(*id) : nullptr},
                                      {"code", refusal.code_name()},
                                      {"message", refusal.message}});
}

std::string update_text(const Table& table, std::span<const Event> events, Time now) {
  const bool playing = table.status() == Status::playing;
  std::string text =
      json::serialize(json::object{{"type", "table.update"},
                                   {"table", table.id()},
                                   {"seq", table.seq()},
                                   {"status", name(table.status())},
                                   {"turn", playing ? json::value(table.game().turn()) : nullptr},
                                   {"clocks_ms", clocks_json(table, now)}});
  text.pop_back();  // The closing brace: the events go in as the text that is stored.
  text += R"(,"events":[)";
  for (const Event& event : events) {
    if (&event != events.data()) text += ',';
    text += event_text(event);
  }
  return text + "]}";
}

std::string summaries_text(const Lobby::Tables& tables) {
  json::array summaries;
  for (const TableSummary* table : tables) summaries.push_back(to_json(*table));
  return json::serialize(summaries);
}

std::string lobby_text(const std::string& listed_summaries, const std::string& own_summaries) {
  return R"({"type":"lobby","tables":)" + listed_summaries + R"(,"mine":)" + own_summaries + "}";
}

}  // namespace sixfold::server
