#pragma once

#include <functional>
#include <ranges>
#include <set>
#include <unordered_map>
#include <vector>

#include <boost/unordered/unordered_node_map.hpp>

#include "server/hosting/directory.hpp"
#include "server/lobby/quotas.hpp"
#include "server/lobby/table_list.hpp"
#include "server/runtime/subscription.hpp"

namespace sixfold::server {

/// Knows the live tables of all nodes: which are open to all, whose they are, and whether there is
/// room for another. It observes this node's, and LobbySync brings it the rest.
class Lobby final : public TableObserver {
 public:
  /// An account is always told of all the tables that it hosts or sits at, so they are limited.
  static constexpr std::size_t max_tables_per_account = 500;

  Lobby() : Lobby(Quotas::Limits{}) {}
  explicit Lobby(Quotas::Limits limits) : quotas_(limits) {}

  /// Sets what is called whenever `listed` may have changed.
  void on_change(std::function<void()> handler) { on_change_ = std::move(handler); }

  /// Calls `on_change` after each change to a table that the account hosts, sits at or is invited
  /// to, or did until then.
  [[nodiscard]] Subscription follow(const std::string& account_id,
                                    std::function<void(const TableId&)> on_change) {
    return followers_.add(account_id, std::move(on_change));
  }

  [[nodiscard]] Page listed(const TableFilter& filter = {}) const;

  /// All that the account hosts or sits at, newest first.
  [[nodiscard]] Summaries tables_of(const Account& account) const;

  /// Other hosts' tables that keep a seat for the account, newest first.
  [[nodiscard]] Page invitations_of(const Account& account,
                                    const std::optional<Cursor>& after = {}) const;

  /// Whether the account may take a seat at this table, or at a new one, as far as their number
  /// goes.
  [[nodiscard]] Result<void> may_join(const Account& account, const TableId& id = {}) const;

  [[nodiscard]] std::size_t size() const { return tables_.size(); }

  [[nodiscard]] bool contains(const TableId& id) const { return tables_.contains(id); }

  /// Null unless the table is live.
  [[nodiscard]] const TableSummary* find(const TableId& id) const;

  /// The live tables are counted here already. What a command is about to add is the caller's.
  Quotas& quotas() { return quotas_; }

  /// Counts a live table against the address that opened it. False if it has one already.
  bool set_origin(const TableId& id, const std::string& origin);

  [[nodiscard]] std::vector<TableId> ids() const {
    return {std::from_range, std::views::keys(tables_)};
  }
  void put(TableSummary summary);
  void erase(const TableId& id);

  void on_events(const Table& table, std::span<const Event> events) override;
  void on_lost(const TableId& id) override { erase(id); }
  void on_released(const TableId& /*id*/) override {}

 private:
  using ByAccount = std::unordered_map<std::string, OrderedTables>;

  /// Tables that every filter treats alike are kept together, so a page costs the same however many
  /// there are. The last part is whether they are rated.
  using Kind = std::tuple<game::Family, Stage, bool>;

  /// Puts the table in every list and quota, or takes it out. Gives the ids of its people.
  std::set<std::string> index(const TableSummary& table, bool present);
  void announce(const TableId& id, bool listed, const std::set<std::string>& accounts);

  Quotas quotas_;
  boost::unordered_node_map<TableId, TableSummary> tables_;
  std::map<Kind, OrderedTables> listed_;
  ByAccount held_;
  ByAccount invited_;
  std::function<void()> on_change_ = [] {};
  Subscribers<std::function<void(const TableId&)>> followers_;
};

}  // namespace sixfold::server
