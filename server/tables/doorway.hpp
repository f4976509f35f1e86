#pragma once

#include "server/lobby/lobby.hpp"
#include "server/lobby/people.hpp"
#include "server/lobby/reservations.hpp"
#include "server/seats/offered_engine.hpp"

namespace sixfold::server {

/// The way by which people's commands reach tables. It sees to what no single table can know:
/// whether those invited exist, who has blocked whom, whether an engine is offered, and the quotas.
class Doorway {
 public:
  Doorway(Relay& relay, Directory& directory, Lobby& lobby, People& people,
          std::span<const OfferedEngine> engines);

  /// As Directory::execute. The invitations of a Create need only their accounts' ids.
  void execute(const TableId& id, Command command, OnExecuted done);

  /// After a block, takes each of the two out of the waiting tables that the other hosts.
  void separate(const Account& blocker, const std::string& other_id);

 private:
  void check_blocks(const TableId& id, Command command, OnExecuted done);
  void check_invitations(const TableId& id, Command command, OnExecuted done);
  void execute_within_limits(const TableId& id, Command command, OnExecuted done);
  void record_origin(const TableId& id, const std::string& origin);
  [[nodiscard]] Result<Share> share_for(const TableId& id, const command::Create& create) const;
  [[nodiscard]] Result<Share> share_for(const TableId& id, const command::SeatAi& seat) const;

  Relay& relay_;
  Directory& directory_;
  Lobby& lobby_;
  Reservations reservations_;
  People& people_;
  std::span<const OfferedEngine> engines_;
  std::multiset<TableId> seating_;  ///< Once for each SeatAi that is on its way.

  /// By table and account: the commands that must not overtake a Sit whose blocks are being read.
  std::map<std::pair<TableId, std::string>, std::vector<Task>> behind_sit_;
};

}  // namespace sixfold::server
