#pragma once

#include <optional>
#include <set>

#include "server/hosting/relay/relay.hpp"
#include "server/lobby/lobby.hpp"

namespace sixfold::server {

/// Keeps the other nodes' tables in this node's lobby. Each node tells the others of its changes,
/// as a hint. The database is the truth, and is read whenever a hint may have been lost.
class LobbyNews final : public TableObserver {
 public:
  using ReadAll = std::function<void(Completion<std::vector<StoredSummary>>)>;

  LobbyNews(Loop& loop, Relay& relay, Directory& directory, Lobby& lobby, ReadAll read_all);

  /// Makes the lobby agree with what the database had, except where newer is known.
  void take_all(std::vector<StoredSummary> summaries);

  void on_events(const Table& table, std::span<const Event> events) override;
  void on_lost(const TableId& /*id*/) override { reload_soon(); }

 private:
  void take(StoredSummary summary);
  void reload_soon();
  void reload();

  Relay& relay_;
  Directory& directory_;
  Lobby& lobby_;
  ReadAll read_all_;
  Timer reloading_;
  bool reload_is_due_ = false;

  /// Set while the database is being read: the tables that have changed since.
  std::optional<std::set<TableId>> overtaken_;
};

}  // namespace sixfold::server
