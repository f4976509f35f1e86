#pragma once

#include <functional>
#include <set>
#include <unordered_map>
#include <vector>

#include "server/tables/directory.hpp"
#include "server/tables/subscription.hpp"
#include "server/tables/summary.hpp"

namespace sixfold::server {

/// Knows the live tables of all nodes: which are open to all, whose they are, and whether there is
/// room for another. It observes this node's, and lobby_news.hpp brings it the rest.
class Lobby final : public TableObserver {
 public:
  static constexpr std::size_t max_shown = 100;
  static constexpr std::size_t usual_max_tables = 20'000;
  static constexpr int max_tables_per_host = 20;
  static constexpr int max_ai_seats_per_host = 30;
  static constexpr int max_ai_tables_per_host = 3;
  static constexpr int usual_max_ai_tables = 16;

  /// What a host takes of the server.
  struct Share {
    int tables = 0;
    int ai_seats = 0;
    int ai_tables = 0;  ///< Where the AI has every seat.
  };

  using Tables = std::vector<const TableSummary*>;

  explicit Lobby(int max_ai_tables = usual_max_ai_tables, std::size_t max_tables = usual_max_tables)
      : max_ai_tables_(max_ai_tables), max_tables_(max_tables) {}

  /// Sets what is called whenever `listed` may have changed.
  void on_change(std::function<void()> handler) { on_change_ = std::move(handler); }

  /// Calls `on_change` after each change to a table that is, or was until then, one of the
  /// account's as `tables_of` has them.
  [[nodiscard]] Subscription follow(const std::string& account_id,
                                    std::function<void(const TableId&)> on_change) {
    return followers_.add(account_id, std::move(on_change));
  }

  /// Newest first, `max_shown` at most.
  [[nodiscard]] Tables listed() const { return first_of(listed_); }

  /// Those that the account hosts, sits at or is invited to; newest first, `max_shown` at most.
  [[nodiscard]] Tables tables_of(const Account& account) const;

  /// Any table that the account hosts or sits at.
  [[nodiscard]] std::optional<TableId> table_held_by(const Account& account) const;

  [[nodiscard]] std::size_t size() const { return tables_.size(); }

  [[nodiscard]] bool contains(const TableId& id) const { return tables_.contains(id); }

  /// Null unless the table is live.
  [[nodiscard]] const TableSummary* find(const TableId& id) const;

  /// Holds room for what a command is about to add, so that a burst of them cannot pass the limits.
  Refusable<void> reserve(const std::string& host_id, Share share);

  /// Ends a reservation. What the command did add is counted from its events.
  void release(const std::string& host_id, Share share) { count(host_id, share, -1); }

  [[nodiscard]] std::vector<TableId> ids() const;
  void put(TableSummary summary);
  void erase(const TableId& id) { replace(id, std::nullopt); }

  void on_events(const Table& table, std::span<const Event> events) override;
  void on_lost(const TableId& id) override { erase(id); }

 private:
  struct NewestFirst {
    bool operator()(const TableSummary* a, const TableSummary* b) const {
      return std::tie(a->created_at, a->id) > std::tie(b->created_at, b->id);
    }
  };
  using Ordered = std::set<const TableSummary*, NewestFirst>;

  static Tables first_of(const Ordered& tables);
  void replace(const TableId& id, std::optional<TableSummary> summary);
  void add(TableSummary table);
  void count(const std::string& host_id, Share share, int times);
  void remove(const TableId& id);

  int max_ai_tables_;
  std::size_t max_tables_;
  Share taken_;  ///< By all hosts, reservations included.
  std::unordered_map<TableId, TableSummary> tables_;
  Ordered listed_;
  std::unordered_map<std::string, Ordered> by_account_;
  std::unordered_map<std::string, Share> shares_;  ///< Reservations included.
  std::function<void()> on_change_ = [] {};
  Subscribers<std::function<void(const TableId&)>> followers_;
};

}  // namespace sixfold::server
