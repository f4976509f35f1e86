#include "server/ws/server_message.hpp"

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "engine-core/table/event_json.hpp"
#include "engine-core/table/timing.hpp"

namespace sixfold::server {
namespace {

namespace json = boost::json;

constexpr int protocol_version = 1;

const char* family_name(game::Family family) {
  return family == game::Family::chess ? "chess" : "cube";
}

json::value to_json(const game::Rules& rules) {
  json::array lineups;
  for (const auto& [sides, rounds, goal] : rules.lineups) {
    lineups.push_back(json::object{{"sides", sides}, {"rounds", rounds}, {"goal", goal}});
  }
  return json::object{{"id", rules.id},
                      {"key", rules.key},
                      {"title", rules.title},
                      {"family", family_name(rules.family)},
                      {"lineups", std::move(lineups)}};
}

json::value clocks_json(const Table& table, Time now) {
  if (!table.settings().clock) return nullptr;
  json::array clocks;
  for (const Seat& seat : table.seats()) clocks.push_back(*time_left(table, seat.side, now));
  return clocks;
}

json::array offers_json(const Table& table) {
  json::array offers;
  for (const Offer offer : all_offers) {
    const auto& sides = table.agreed(offer);
    if (sides.empty()) continue;
    offers.push_back(
        json::object{{"offer", name(offer)}, {"sides", json::array(sides.begin(), sides.end())}});
  }
  return offers;
}

json::array absent_json(const Table& table, Time now) {
  json::array absent;
  for (const Seat& seat : table.seats()) {
    if (seat.presence == Presence::here || !table.game().in_play(seat.side)) continue;
    json::object entry{{"side", seat.side}, {"presence", name(seat.presence)}};
    if (const auto end = absence_deadline(table, seat))
      entry["grace_ms"] = std::max<Millis>(0, *end - now);
    absent.push_back(std::move(entry));
  }
  return absent;
}

/// What is seldom so is left out of an update unless it is.
void add_passing_state(json::object& update, const Table& table, Time now) {
  if (const auto deadline = first_move_deadline(table)) {
    update["first_move_ms"] = std::max<Millis>(0, *deadline - now);
  } else if (clock_runs(table) && table.running_since() > now) {
    update["clock_starts_in_ms"] = table.running_since() - now;
  }
  if (table.abortable()) update["abortable"] = true;
  if (auto offers = offers_json(table); !offers.empty()) update["offers"] = std::move(offers);
  if (auto absent = absent_json(table, now); !absent.empty()) update["absent"] = std::move(absent);
}

std::string summaries_text(const Tables& tables) {
  std::string text = "[";
  for (const TableSummary* table : tables)
    text.append(text.size() > 1 ? "," : "").append(table->text);
  text += ']';
  return text;
}

json::object page_json(const Page& page) {
  return {{"total", page.total}, {"next", page.next ? json::value(page.next->text()) : nullptr}};
}

json::value to_json(const TableFilter& filter) {
  json::object out;
  if (filter.family) out["game"] = family_name(*filter.family);
  if (filter.stage) out["show"] = filter.stage == Stage::open ? "open" : "playing";
  if (filter.rated) out["rated"] = *filter.rated;
  if (filter.after) out["after"] = filter.after->text();
  return out;
}

}  // namespace

std::string session_text(const Account& account) {
  return json::serialize(json::object{{"account", to_json(account)}});
}

std::string hello_text(const Account& account, std::span<const game::Rules> rules,
                       std::span<const OfferedEngine> engines) {
  json::array offered;
  for (const auto& each : rules) offered.push_back(to_json(each));
  json::array outside;
  for (const auto& [name, played] : engines) {
    outside.push_back(
        json::object{{"name", name}, {"rules", json::array(played.begin(), played.end())}});
  }
  return json::serialize(json::object{{"type", "hello"},
                                      {"protocol", protocol_version},
                                      {"account", to_json(account)},
                                      {"rules", std::move(offered)},
                                      {"engines", std::move(outside)}});
}

std::string ack_text(const std::string& id) {
  return json::serialize(json::object{{"type", "ack"}, {"id", id}});
}

std::string ack_text(const std::string& id, const TableId& table, Seq seq) {
  return json::serialize(json::object{{"type", "ack"}, {"id", id}, {"table", table}, {"seq", seq}});
}

std::string ack_text(const std::string& id, const Hint& hint) {
  json::object given{{"analysis", json::parse(hint.analysis)}};
  if (!hint.engine.empty()) given["engine"] = hint.engine;
  return json::serialize(json::object{{"type", "ack"}, {"id", id}, {"hint", std::move(given)}});
}

std::string refusal_text(const std::optional<std::string>& id, const Error& refusal) {
  return json::serialize(json::object{{"type", "error"},
                                      {"id", id ? json::value(*id) : nullptr},
                                      {"code", refusal.code_name()},
                                      {"message", refusal.message}});
}

std::string update_text(const Table& table, std::span<const Event> events, Time now) {
  const bool playing = table.status() == Status::playing;
  json::object update{{"type", "table.update"},
                      {"table", table.id()},
                      {"seq", table.seq()},
                      {"status", name(table.status())},
                      {"turn", playing ? json::value(table.game().turn()) : nullptr},
                      {"clocks_ms", clocks_json(table, now)}};
  if (playing) add_passing_state(update, table, now);
  std::string text = json::serialize(update);
  text.pop_back();  // The closing brace: the events go in as the text that is stored.
  text += R"(,"events":[)";
  for (const Event& event : events) {
    if (&event != events.data()) text += ',';
    text += event_text(event);
  }
  return text + "]}";
}

std::string account_news_text(std::string_view kind, const std::string& id, const std::string& was,
                              const Account& account) {
  return json::serialize(json::object{
      {"type", "account.changed"}, {kind, id}, {"was", was}, {"account", to_json(account)}});
}

std::string watchers_text(const TableId& table, std::size_t count) {
  return json::serialize(
      json::object{{"type", "table.watchers"}, {"table", table}, {"count", count}});
}

std::string rematch_text(const TableId& table, const TableId& next, const Account& by) {
  return json::serialize(json::object{
      {"type", "table.rematch"}, {"table", table}, {"next", next}, {"by", to_json(by)}});
}

std::string seek_ended_text(const std::optional<TableId>& table) {
  return json::serialize(
      json::object{{"type", "seek.ended"}, {"table", table ? json::value(*table) : nullptr}});
}

std::string status_text(bool available) {
  return json::serialize(json::object{{"type", "status"}, {"available", available}});
}

std::string chat_text(const std::string& chat, const std::string& room, bool history,
                      std::span<const ChatLine> lines) {
  json::array said;
  for (const auto& [id, author, text, at] : lines) {
    said.push_back(
        json::object{{"id", id}, {"author", to_json(author)}, {"text", text}, {"at", at}});
  }
  return json::serialize(json::object{{"type", "chat"},
                                      {"chat", chat},
                                      {"room", room},
                                      {"history", history},
                                      {"lines", std::move(said)}});
}

std::string announcement_text(const std::optional<std::string>& text) {
  return json::serialize(
      json::object{{"type", "announcement"}, {"text", text ? json::value(*text) : nullptr}});
}

std::string listed_text(const Page& page, const TableFilter& filter) {
  std::string text = R"("tables":)" + summaries_text(page.tables);
  if (filter == TableFilter{} && !page.next) return text;
  json::object about = page_json(page);
  about["filter"] = to_json(filter);
  return text + R"(,"page":)" + json::serialize(about);
}

std::string lobby_text(std::string_view listed, Tables own, const Page& invitations) {
  own.append_range(invitations.tables);
  sort_newest_first(own);
  std::string text = R"({"type":"lobby",)";
  text.append(listed).append(R"(,"mine":)").append(summaries_text(own));
  if (invitations.total > invitations.tables.size()) {
    text.append(R"(,"invitations":)").append(json::serialize(page_json(invitations)));
  }
  return text + "}";
}

}  // namespace sixfold::server
