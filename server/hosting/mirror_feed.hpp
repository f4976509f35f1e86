#pragma once

#include <set>

#include <boost/unordered/unordered_node_map.hpp>

#include "server/hosting/directory.hpp"

namespace sixfold::server {

/// Serves other nodes' mirrors of this node's tables: it carries out their requests, and sends
/// them each stored event, ahead of the answer to the command that caused it.
class MirrorFeed final : public TableObserver {
 public:
  MirrorFeed(Relay& relay, Directory& directory);

  void on_events(const Table& table, std::span<const Event> events) override;
  void on_lost(const TableId& id) override;

 private:
  Awaitable<MirrorEvents> serve(NodeId from, MirrorRequest request);

  Relay& relay_;
  Directory& directory_;
  boost::unordered_node_map<TableId, std::set<NodeId>> mirrors_;  ///< Of live tables.
};

}  // namespace sixfold::server
