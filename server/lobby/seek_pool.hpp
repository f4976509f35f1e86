#pragma once

#include <map>

#include "server/hosting/relay/relay.hpp"
#include "server/lobby/matchmaker.hpp"
#include "server/tables/doorway.hpp"

namespace sixfold::server {

/// The one pool of seeks. Every node sends its seeks to the eldest, which matches them, and sends
/// them again if that one goes. A table is opened on the node of one of its players.
class SeekPool {
 public:
  static constexpr Millis matching_interval = 250;

  /// Tells a seek from a later one of the same account on the same node.
  using Number = std::int64_t;

  struct Handlers {
    /// A seek of this node's has its table, or has ended without one.
    std::function<void(const std::string& account_id, Number, const std::optional<TableId>&)> ended;

    /// The pool has none of this node's seeks any more. They must be added again.
    std::function<void()> forgotten;

    /// As `block`, for the seeks that may have to be added again.
    std::function<void(const std::string& account_id, const std::string& other_id)> blocked;
  };

  SeekPool(Loop& loop, Relay& relay, Metrics& metrics, Doorway& doorway, Handlers handlers);

  /// Ends any other seek of the account.
  void add(const Seek& seek, Number number);

  /// Ends the seek unless it has been matched. With no number, it ends whichever the account has.
  void remove(const std::string& account_id, std::optional<Number> number);

  /// Tells every node of a block that is newer than the account's seek.
  void block(const std::string& account_id, const std::string& other_id);

 private:
  struct Entry {
    NodeId node = 0;
    Number number = 0;
    Time since = 0;
  };

  void on_add(NodeId from, const Relay::Value& message);
  void on_remove(NodeId from, const Relay::Value& message);
  void on_link(NodeId node);
  void match_soon();
  void open(command::Create table);
  void end(const std::string& account_id, const Entry& entry, const std::optional<TableId>& table);

  Relay& relay_;
  Metrics& metrics_;
  Handlers handlers_;
  NodeId keeper_ = 0;  ///< Where this node's seeks are.
  Timer matching_;
  Matchmaker matchmaker_;
  std::map<std::string, Entry> entries_;  ///< Of the seeks in the matchmaker, by account.
};

}  // namespace sixfold::server
