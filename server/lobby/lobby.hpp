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
  static constexpr std::size_t max_tables_per_host = 20;

  using Tables = std::vector<const TableSummary*>;

  /// Sets what is called whenever `listed` or `tables_of` may have changed.
  void on_change(std::function<void()> handler) { on_change_ = std::move(handler); }

  /// Newest first, `max_shown` at most.
  [[nodiscard]] Tables listed() const { return first_of(listed_); }

  /// Those that the account hosts or sits at; newest first, `max_shown` at most.
  [[nodiscard]] Tables tables_of(const Account& account) const;

  [[nodiscard]] std::size_t size() const { return tables_.size(); }

  /// Holds a place for a table that is about to be created, so that a burst cannot pass the limits.
  Refusable<void> reserve(const TableId& id, const Account& host);

  /// Gives the place back, unless a live table now fills it.
  void release(const TableId& id, const Account& host);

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
  void remove(const TableId& id);

  std::map<TableId, TableSummary> tables_;
  Ordered listed_;
  std::map<std::string, Ordered> by_account_;
  std::map<std::string, std::set<TableId>> hosted_;  ///< Reserved places included.
  std::function<void()> on_change_ = [] {};
};

}  // namespace sixfold::server
