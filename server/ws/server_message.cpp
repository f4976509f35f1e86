#include "server/ws/server_message.hpp"

#include <format>

#include <boost/json/serialize.hpp>

#include "engine-core/game/analysis/chances_json.hpp"
#include "engine-core/table/view.hpp"
#include "server/chat/chat.hpp"
#include "server/lobby/lobby_feed.hpp"
#include "server/lobby/seeks.hpp"
#include "server/lobby/turns.hpp"
#include "server/seats/live_chances.hpp"
#include "server/tournaments/tournament_feed.hpp"

namespace sixfold::game {
BOOST_DESCRIBE_STRUCT(Lineup, (), (sides, rounds, goal))
BOOST_DESCRIBE_STRUCT(Rules, (), (id, key, title, family, lineups))
}  // namespace sixfold::game

namespace sixfold::server {

BOOST_DESCRIBE_STRUCT(OfferedEngine, (), (name, rules))
BOOST_DESCRIBE_STRUCT(WatcherCount, (), (table, count))
BOOST_DESCRIBE_STRUCT(TableAccountChange, (), (table, was, account))

namespace {

namespace json = boost::json;

constexpr int protocol_version = 1;

std::string message_text(std::string_view type, const auto& described) {
  json::object message{{"type", type}};
  write_fields(message, described);
  return json::serialize(message);
}

/// Each summary has its JSON already.
std::string summaries_text(const Summaries& tables) {
  std::string text = "[";
  for (const TableSummary* table : tables)
    text.append(text.size() > 1 ? "," : "").append(table->text);
  text += ']';
  return text;
}

json::object page_json(const Page& page) {
  return {{"total", page.total}, {"next", to_json(page.next)}};
}

std::string lobby_text(const LobbyView& view) {
  const auto& [listed, filter, own, invitations] = view;
  std::string text = R"({"type":"lobby","tables":)" + summaries_text(listed.tables);
  if (filter != TableFilter{} || listed.next) {
    json::object page = page_json(listed);
    page["filter"] = to_json(filter);
    text.append(R"(,"page":)").append(json::serialize(page));
  }
  Summaries mine = own;
  mine.append_range(invitations.tables);
  sort_newest_first(mine);
  text.append(R"(,"mine":)").append(summaries_text(mine));
  if (invitations.total > invitations.tables.size()) {
    text.append(R"(,"invitations":)").append(json::serialize(page_json(invitations)));
  }
  text += '}';
  return text;
}

std::string chances_text(const TableChances& news) {
  return json::serialize(json::object{{"type", "table.chances"},
                                      {"table", news.table},
                                      {"seq", news.seq},
                                      {"steps", news.steps},
                                      {"chances", analysis::sides_json(news.chances)},
                                      {"calibrated", news.chances.calibrated}});
}

}  // namespace

std::string hello_text(const Session& session, std::span<const game::Rules> rules,
                       std::span<const OfferedEngine> engines) {
  json::object hello{{"type", "hello"},
                     {"protocol", protocol_version},
                     {"account", to_json(session.account)},
                     {"rules", to_json(rules)},
                     {"engines", to_json(engines)}};
  if (session.role != Role::member) hello["role"] = to_json(session.role);
  return json::serialize(hello);
}

std::string heartbeat_text(Millis round_trip) {
  return json::serialize(json::object{{"type", "heartbeat"}, {"round_trip_ms", round_trip}});
}

std::string status_text(bool available) {
  return json::serialize(json::object{{"type", "status"}, {"available", available}});
}

std::string announcement_text(const std::optional<std::string>& text) {
  return json::serialize(json::object{{"type", "announcement"}, {"text", to_json(text)}});
}

std::string ack_text(const std::string& id) {
  return json::serialize(json::object{{"type", "ack"}, {"id", id}});
}

std::string ack_text(const std::string& id, const Receipt& receipt) {
  // Every move has one, so no tree is built. Both ids have been checked, and need no escapes.
  return std::format(R"({{"type":"ack","id":"{}","table":"{}","seq":{}}})", id, receipt.table,
                     receipt.seq);
}

std::string ack_text(const std::string& id, const Hint& hint) {
  json::object given{{"analysis", hint.analysis}};
  if (!hint.engine.empty()) given["engine"] = hint.engine;
  return json::serialize(json::object{{"type", "ack"}, {"id", id}, {"hint", std::move(given)}});
}

std::string_view protocol_code(const Error& error) {
  const bool barred =
      error.code == ErrorCode::missing_scope || error.code == ErrorCode::not_registered;
  return name(barred ? ErrorCode::not_allowed : error.code);
}

std::string refusal_text(const std::optional<std::string>& id, const Error& error) {
  return json::serialize(json::object{{"type", "error"},
                                      {"id", to_json(id)},
                                      {"code", protocol_code(error)},
                                      {"message", error.message}});
}

std::string news_text(const News& news) {
  if (const auto* it = news.as<TableUpdate>())
    return update_text(it->table, it->events, now() - it->delay);
  if (const auto* it = news.as<WatcherCount>()) return message_text("table.watchers", *it);
  if (const auto* it = news.as<TableChances>()) return chances_text(*it);
  if (const auto* it = news.as<RematchOffer>()) return message_text("table.rematch", *it);
  if (const auto* it = news.as<TableAccountChange>()) return message_text("account.changed", *it);
  if (const auto* it = news.as<ChatAccountChange>()) return message_text("account.changed", *it);
  if (const auto* it = news.as<ChatLines>()) return message_text("chat", *it);
  if (const auto* it = news.as<ChatRemoval>()) return message_text("chat.removed", *it);
  if (const auto* it = news.as<OwnTurns>()) return message_text("turns", *it);
  if (const auto* it = news.as<SeekEnded>()) return message_text("seek.ended", *it);
  if (const auto* it = news.as<LobbyView>()) return lobby_text(*it);
  if (const auto* it = news.as<TournamentView>()) {
    return R"({"type":"tournament","tournament":)" + it->text + '}';
  }
  if (const auto* it = news.as<TournamentEntry>()) {
    return std::format(R"({{"type":"tournament.you","tournament":"{}","you":{}}})", it->id,
                       it->text);
  }
  throw std::logic_error("the protocol has no message for this news");
}

}  // namespace sixfold::server
