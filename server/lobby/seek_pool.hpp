#pragma once

#include <map>

#include "server/hosting/relay/relay.hpp"
#include "server/lobby/matchmaker.hpp"
#include "server/runtime/metrics.hpp"

namespace sixfold::server {

/// Tells a seek from a later one of the same account on the same node.
using SeekNumber = std::int64_t;

/// To the leader. It ends any other seek of the account.
struct AddSeek {
  static constexpr std::string_view topic = "seek.add";
  Seek seek;
  SeekNumber number = 0;
  Millis waited = 0;
};
BOOST_DESCRIBE_STRUCT(AddSeek, (), (seek, number, waited))

/// To the leader. It ends the seek unless that has been matched.
struct RemoveSeek {
  static constexpr std::string_view topic = "seek.remove";
  std::string account_id;
  std::optional<SeekNumber> number;  ///< With none, whichever seek the account has.
};
BOOST_DESCRIBE_STRUCT(RemoveSeek, (), (account_id, number))

/// From the leader to the seek's node.
struct EndSeek {
  static constexpr std::string_view topic = "seek.ended";
  std::string account_id;
  SeekNumber number = 0;
  std::optional<TableId> table;
};
BOOST_DESCRIBE_STRUCT(EndSeek, (), (account_id, number, table))

/// From the leader to the node of one of the players, where Tables opens the table.
struct OpenMatch {
  static constexpr std::string_view topic = "seek.open";
  using Answer = Seq;
  TableId table;
  Command command;
};
BOOST_DESCRIBE_STRUCT(OpenMatch, (), (table, command))

/// The leader's part in seeking: it keeps the seeks of all nodes, and matches them.
class SeekPool {
 public:
  static constexpr Millis matching_interval = 250;

  SeekPool(Loop& loop, Relay& relay, Metrics& metrics);

  void block(const std::string& account_id, const std::string& other_id) {
    matchmaker_.block(account_id, other_id);
  }

 private:
  struct Entry {
    NodeId node = 0;
    SeekNumber number = 0;
    Time since = 0;
  };

  void add(NodeId from, AddSeek added);
  void remove(NodeId from, const RemoveSeek& removed);
  void on_link(const Relay::LinkChange& change);
  void match_soon();
  Awaitable<> open(command::Create table);

  Loop& loop_;
  Relay& relay_;
  Metrics& metrics_;
  Timer matching_{loop_};
  Matchmaker matchmaker_;
  std::map<std::string, Entry> entries_;  ///< Of the seeks in the matchmaker, by account.
};

}  // namespace sixfold::server
