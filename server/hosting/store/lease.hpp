#pragma once

#include <string>
#include <vector>

#include "server/db/connection.hpp"
#include "server/hosting/relay/node.hpp"
#include "server/runtime/clock.hpp"

namespace sixfold::server {

struct LeaseTerms {
  std::string name;  ///< Of the node, for people.
  std::string version;
  Millis length = 5000;  ///< Silent for this long, the node loses its tables.
};

/// Who holds a lease, as of one moment.
struct Roster {
  NodeId self = 0;
  std::vector<Node> nodes;  ///< This one too.
};

/// This server's row in `nodes`, and its watch over the others. It is only about who should drive
/// a table: that no table has two writers rests on the check of owner and epoch in each write.
///
/// Every call blocks. All go over one connection, whose advisory lock shows that the process
/// lives. Times are the database's, so the nodes' clocks need not agree.
class Lease {
 public:
  static constexpr Millis renewal_interval = 500;

  Lease(db::Connection& connection, LeaseTerms terms);

  [[nodiscard]] const std::string& channel() const { return channel_; }

  /// Takes the first lease, and ends those of processes that are gone.
  Roster begin();

  /// Renews the lease when that is due, or takes a new one if another node has ended it. It also
  /// ends the leases of silent nodes.
  Roster keep(Time last_up);

  /// Leaves this node's tables to the others.
  void end(Time last_up);

 private:
  void join();
  [[nodiscard]] bool renew(Time last_up) const;
  void end_others(bool starting) const;
  [[nodiscard]] Roster read_roster() const;

  db::Connection& connection_;
  LeaseTerms terms_;
  std::string channel_;
  NodeId id_ = 0;
  Time renewed_at_ = 0;
  bool interrupted_ = false;  ///< The last call failed.
  bool ended_ = false;
};

/// The `application_name` under which a node listens on this channel.
std::string listener_name(const std::string& channel);

}  // namespace sixfold::server
