#pragma once

#include "server/hosting/directory.hpp"
#include "server/hosting/store/store.hpp"

namespace sixfold::server {

/// Gives a node that has just joined its share of this one's tables. At other times a table stays
/// where it was made: its host is connected there, and a relayed move costs more.
class Balancer {
 public:
  /// With fewer tables than this for each node, none is moved.
  static constexpr std::size_t least_share = 10;

  Balancer(Loop& loop, Store& store, Directory& directory);

 private:
  /// A node has its lease a moment before it serves.
  static constexpr Millis joining_time = 1000;
  static constexpr Millis transfer_pause = 100;
  static constexpr std::size_t given_at_once = 100;

  void share_after(Millis delay);
  Awaitable<> share();

  /// Gives some tables to the newcomer that has fewest. False once there are none to give.
  Awaitable<bool> give_some();

  Loop& loop_;
  Store& store_;
  Directory& directory_;
  std::set<NodeId> known_;
  std::set<NodeId> newcomers_;
  Timer next_transfer_;
};

}  // namespace sixfold::server
