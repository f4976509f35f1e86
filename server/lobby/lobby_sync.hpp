#pragma once

#include <optional>
#include <set>

#include "server/db/pool.hpp"
#include "server/hosting/relay/relay.hpp"
#include "server/lobby/lobby.hpp"

namespace sixfold::server {

/// Keeps the other nodes' tables in this node's lobby. Each node tells the others of its changes,
/// as a hint. The database is the truth, and is read whenever a hint may have been lost.
class LobbySync final : public TableObserver {
 public:
  LobbySync(Loop& loop, Relay& relay, db::Pool& pool, Directory& directory, Lobby& lobby);

  /// Fills the lobby at start-up. It blocks.
  void load(db::Connection connection);

  /// Counts a live table against the address that opened it, on every node. The table's first
  /// commit has stored that address.
  void record_origin(const TableId& id, const std::string& origin);

  void on_events(const Table& table, std::span<const Event> events) override;
  void on_lost(const TableId& /*id*/) override { reload_soon(); }
  void on_released(const TableId& /*id*/) override {}

 private:
  void take(StoredSummary summary);

  /// Makes the lobby agree with what the database had, except where newer is known.
  void take_all(std::vector<StoredSummary> summaries);

  void reload_soon();
  void reload_after(Millis delay);
  Awaitable<> reload();

  Loop& loop_;
  Relay& relay_;
  db::Pool& pool_;
  Directory& directory_;
  Lobby& lobby_;
  Timer reloading_{loop_};
  bool reload_is_due_ = false;

  /// Set while the database is being read: the tables that have changed since.
  std::optional<std::set<TableId>> changed_meanwhile_;
};

}  // namespace sixfold::server
