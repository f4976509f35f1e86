#pragma once

#include <map>
#include <memory>

#include <boost/unordered/unordered_node_map.hpp>

#include "server/hosting/attendance.hpp"
#include "server/hosting/delay.hpp"
#include "server/runtime/subscriber.hpp"

namespace sixfold::server {

// What a subscriber that watches a table hears.

/// `events` are the table's last.
struct TableUpdate {
  const Table& table;
  std::span<const Event> events;
  bool first = false;  ///< It answers `watch`, and has the events that were missed, if any.
  Millis delay = 0;    ///< How far the table is behind the real one.
};

struct WatcherCount {
  TableId table;
  std::size_t count = 0;
};

struct RematchOffer {
  static constexpr std::string_view topic = "table.rematch";
  TableId table;
  TableId next;
  Account by;
};
BOOST_DESCRIBE_STRUCT(RematchOffer, (), (table, next, by))

/// What has become of an account at a table that is over. A live table has an event for that.
struct TableAccountChange {
  TableId table;
  std::string was;
  Account account;
};

/// This node had to stop driving the table. The subscriber should watch it again, or reconnect.
struct TableLost {
  TableId table;
};

/// Knows who watches which table, and tells them its news. They hear each event once and in order,
/// however the table moves between nodes. Where a table has a delay, only its players hear at once.
class Audience final : public TableObserver {
 public:
  static constexpr std::size_t max_tables_per_subscriber = 32;

  Audience(Loop& loop, Relay& relay, Directory& directory);

  /// Tells the events after `after` now, and later ones as they are stored. The account is at the
  /// table until the subscriber unwatches or detaches.
  Result<void> watch(const Subscriber& subscriber, const Account& account, const Table& table,
                     Seq after);
  static void unwatch(const Subscriber& subscriber, const TableId& id);

  /// The table as this node's spectators know it, which is the real one unless it has a delay.
  [[nodiscard]] const Table& spectators_view(const Table& table) const;
  const Table& spectators_view(Table&& table) const = delete;

  /// Sets what is called when such a view of a table with a delay has gained events.
  void on_delayed(std::function<void(const Table&)> handler) { on_delayed_ = std::move(handler); }

  /// Whether a player watches one of this node's tables, from any node.
  [[nodiscard]] bool has(const TableId& id, const std::string& account_id) const {
    return attendance_.has(id, account_id);
  }

  /// As Attendance::expect_players.
  void expect_players() { attendance_.expect_players(); }

  /// Tells all who watch the table, on every node.
  void offer_rematch(const RematchOffer& offer);

  /// Tells this node's watchers of tables that are over, and that name the account.
  void change_account(const std::string& was, const Account& account);

  void on_events(const Table& table, std::span<const Event> events) override;
  void on_lost(const TableId& id) override;
  void on_released(const TableId& id) override { attendance_.on_lost(id); }

 private:
  struct Watcher {
    Subscriber subscriber;
    Account account;
  };
  using Watchers = std::map<std::uint64_t, Watcher>;  ///< By arrival.

  struct Delay {
    DelayedTable view;
    Timer release;
  };

  struct Room {
    Seq told = 0;
    Watchers players;  ///< They hear first, so that no crowd delays the game.
    Watchers spectators;
    std::map<std::string, Account> named;  ///< By id, once the table is over.
    std::shared_ptr<Delay> delay;          ///< From the first spectator on, if the table has one.
  };

  void leave(const TableId& id, std::uint64_t arrival, const std::string& account_id);
  void tell_events(const Table& table);
  void release_delayed(const TableId& id);
  void tell(const TableId& id, const News& news);
  void tell(const TableId& id, Watchers Room::* group, const News& news);

  Loop& loop_;
  Relay& relay_;
  Directory& directory_;
  Attendance attendance_;
  boost::unordered_node_map<TableId, Room> rooms_;
  std::function<void(const Table&)> on_delayed_ = [](const Table& /*view*/) {};
  std::uint64_t arrivals_ = 0;
  std::shared_ptr<void> lifetime_ = std::make_shared<bool>();  ///< Subscriptions may outlive this.
};

}  // namespace sixfold::server
