#include "server/lobby/lobby_news.hpp"

#include <boost/json/value.hpp>

#include "engine-core/table/json_reading.hpp"
#include "server/runtime/log.hpp"

namespace sixfold::server {
namespace {

namespace json = boost::json;

constexpr Millis gathering_time = 100;

/// A dying node's last commit can land after the reading that its death prompted.
constexpr Millis routine_interval = 60'000;

}  // namespace

LobbyNews::LobbyNews(Loop& loop, Relay& relay, Directory& directory, Lobby& lobby, ReadAll read_all)
    : relay_(relay),
      directory_(directory),
      lobby_(lobby),
      read_all_(std::move(read_all)),
      reloading_(loop) {
  relay.on("lobby.change", [this](NodeId /*from*/, const json::value& message) {
    StoredSummary summary{text_at(message, "table"), int_at(message, "seq"),
                          text_at(message, "summary")};
    if (overtaken_) overtaken_->insert(summary.id);
    take(std::move(summary));
  });
  relay.on_link([this](const Relay::LinkChange& /*change*/) { reload_soon(); });
}

void LobbyNews::on_events(const Table& table, std::span<const Event> events) {
  if (!changes_summary(events)) return;
  if (overtaken_) overtaken_->insert(table.id());
  if (relay_.alone()) return;
  relay_.broadcast("lobby.change",
                   json::object{{"table", table.id()},
                                {"seq", table.seq()},
                                {"summary", table.live() ? summary_of(table).text : ""}});
}

void LobbyNews::take(StoredSummary summary) {
  if (summary.text.empty()) return lobby_.erase(summary.id);
  const TableSummary* known = lobby_.find(summary.id);
  const TableId id = summary.id;
  const std::string origin = summary.origin;
  try {
    if (known == nullptr || known->seq < summary.seq) lobby_.put(parse_summary(std::move(summary)));
    lobby_.set_origin(id, origin);
  } catch (const std::exception& error) {
    log::error("cannot list a table", {{"table", id}, {"cause", error.what()}});
  }
}

void LobbyNews::take_all(std::vector<StoredSummary> summaries) {
  std::set<TableId> settled = std::exchange(overtaken_, std::nullopt).value_or(std::set<TableId>{});
  for (StoredSummary& summary : summaries) {
    if (settled.insert(summary.id).second) take(std::move(summary));
  }
  for (const TableId& id : lobby_.ids()) {
    if (!settled.contains(id) && !directory_.owns(id)) lobby_.erase(id);
  }
}

void LobbyNews::reload_soon() {
  if (std::exchange(reload_is_due_, true) || overtaken_) return;
  reloading_.start(gathering_time, [this] { reload(); });
}

void LobbyNews::reload() {
  reload_is_due_ = false;
  overtaken_.emplace();
  read_all_([this](auto summaries) {
    const bool again = std::exchange(reload_is_due_, false) || !summaries;
    if (summaries) take_all(*std::move(summaries));
    overtaken_.reset();
    if (again) return reload_soon();
    // Alone, and with only its own tables, a node has nothing to learn.
    if (relay_.alone() && lobby_.size() == directory_.owned()) return;
    reloading_.start(routine_interval, [this] { reload(); });
  });
}

}  // namespace sixfold::server
