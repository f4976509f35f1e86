#pragma once

#include <span>

#include <boost/describe/class.hpp>

#include "engine-core/table/table.hpp"

// What a subscriber that watches a table hears.
namespace sixfold::server {

/// `events` are the table's last.
struct TableUpdate {
  const Table& table;
  std::span<const Event> events;
  bool first = false;  ///< It answers `watch`, and has the events that were missed, if any.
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

}  // namespace sixfold::server
