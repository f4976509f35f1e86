#pragma once

#include <functional>
#include <map>
#include <set>
#include <vector>

#include "server/tables/directory.hpp"

namespace sixfold::server {

struct TableSummary {
  TableId id;
  Time created_at = 0;
  std::string rules;
  Account host;
  Status status = Status::waiting;
  std::vector<Seat> seats;
  int rounds = 0;
  std::optional<TimeControl> clock;
  bool listed = true;
  bool rated = false;
};

/// Knows the live tables: which are open to all, whose they are, and whether there is room for
/// another.
class Lobby final : public TableObserver {
 public:
  static constexpr std::size_t max_shown = 100;
  static constexpr std::size_t max_tables = 10'000;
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

  explicit Lobby(int max_ai_tables = usual_max_ai_tables) : max_ai_tables_(max_ai_tables) {}

  /// Sets what is called whenever `listed` or `tables_of` may have changed.
  void on_change(std::function<void()> handler) { on_change_ = std::move(handler); }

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

  void on_events(const Table& table, std::span<const Event> events) override;
  void on_lost(const TableId& id) override;

 private:
  struct NewestFirst {
    bool operator()(const TableSummary* a, const TableSummary* b) const {
      return std::tie(a->created_at, a->id) > std::tie(b->created_at, b->id);
    }
  };
  using Ordered = std::set<const TableSummary*, NewestFirst>;

  static Tables first_of(const Ordered& tables);
  void add(const Table& table);
  void count(const std::string& host_id, Share share, int times);
  void remove(const TableId& id);

  int max_ai_tables_;
  int ai_tables_ = 0;  ///< Reservations included.
  std::map<TableId, TableSummary> tables_;
  Ordered listed_;
  std::map<std::string, Ordered> by_account_;
  std::map<std::string, Share> shares_;  ///< Reservations included.
  std::function<void()> on_change_ = [] {};
};

}  // namespace sixfold::server
