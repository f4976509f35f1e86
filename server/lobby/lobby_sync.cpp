#include "server/lobby/lobby_sync.hpp"

#include "server/runtime/log.hpp"

namespace sixfold::server {
namespace {

constexpr Millis debounce_time = 100;

/// A dying node's last commit can land after the reading that its death prompted.
constexpr Millis routine_interval = 60'000;

constexpr const char* select_summaries =
    "select table_id, seq, summary, coalesce(origin, '') from lobby where summary is not null";

struct SummaryChange {
  static constexpr std::string_view topic = "lobby.change";
  TableId table;
  Seq seq = 0;
  std::string summary;  ///< Empty once the table is over.
};
BOOST_DESCRIBE_STRUCT(SummaryChange, (), (table, seq, summary))

struct TableOrigin {
  static constexpr std::string_view topic = "lobby.origin";
  TableId table;
  std::string origin;
};
BOOST_DESCRIBE_STRUCT(TableOrigin, (), (table, origin))

}  // namespace

LobbySync::LobbySync(Loop& loop, Relay& relay, db::Pool& pool, Directory& directory, Lobby& lobby)
    : loop_(loop), relay_(relay), pool_(pool), directory_(directory), lobby_(lobby) {
  relay.on<SummaryChange>([this](NodeId /*from*/, SummaryChange change) {
    if (changed_meanwhile_) changed_meanwhile_->insert(change.table);
    take({std::move(change.table), change.seq, std::move(change.summary)});
  });
  relay.on<TableOrigin>([this](NodeId /*from*/, const TableOrigin& message) {
    lobby_.set_origin(message.table, message.origin);
  });
  relay.on_link([this](const Relay::LinkChange& /*change*/) { reload_soon(); });
}

void LobbySync::load(db::Connection connection) {
  take_all(connection.query<StoredSummary>(select_summaries));
}

void LobbySync::record_origin(const TableId& id, const std::string& origin) {
  if (lobby_.set_origin(id, origin)) relay_.broadcast(TableOrigin{id, origin});
}

void LobbySync::on_events(const Table& table, std::span<const Event> events) {
  if (!changes_summary(events)) return;
  if (changed_meanwhile_) changed_meanwhile_->insert(table.id());
  if (relay_.alone()) return;
  relay_.broadcast(
      SummaryChange{table.id(), table.seq(), table.live() ? summary_of(table).text : ""});
}

void LobbySync::take(StoredSummary summary) {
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

void LobbySync::take_all(std::vector<StoredSummary> summaries) {
  std::set<TableId> settled =
      std::exchange(changed_meanwhile_, std::nullopt).value_or(std::set<TableId>{});
  for (StoredSummary& summary : summaries) {
    if (settled.insert(summary.id).second) take(std::move(summary));
  }
  for (const TableId& id : lobby_.ids()) {
    if (!settled.contains(id) && !directory_.owns(id)) lobby_.erase(id);
  }
}

void LobbySync::reload_soon() {
  if (!std::exchange(reload_is_due_, true) && !changed_meanwhile_) reload_after(debounce_time);
}

void LobbySync::reload_after(Millis delay) {
  reloading_.start(delay, [this] { spawn(loop_, reload()); });
}

Awaitable<> LobbySync::reload() {
  reload_is_due_ = false;
  changed_meanwhile_.emplace();
  auto summaries = co_await pool_.query<StoredSummary>(db::Queue::tables, select_summaries);
  const bool again = std::exchange(reload_is_due_, false) || !summaries;
  if (summaries) take_all(*std::move(summaries));
  changed_meanwhile_.reset();
  if (again) {
    reload_soon();
  } else if (!relay_.alone() || lobby_.size() != directory_.owned()) {
    // Alone, and with only its own tables, a node would have nothing to learn.
    reload_after(routine_interval);
  }
  co_return Result<void>();
}

}  // namespace sixfold::server
