#pragma once

#include "server/lobby/lobby.hpp"
#include "server/lobby/people.hpp"
#include "server/lobby/reservations.hpp"
#include "server/tables/offered_engine.hpp"

namespace sixfold::server {

/// The way by which people's commands reach tables. It sees to what no single table can know:
/// whether those invited exist and want to hear from the host, whether an engine is offered, and
/// the host's limits.
class Doorway {
 public:
  Doorway(Relay& relay, Directory& directory, Lobby& lobby, People& people,
          std::span<const OfferedEngine> engines)
      : directory_(directory),
        lobby_(lobby),
        reservations_(relay, lobby),
        people_(people),
        engines_(engines) {}

  /// As Directory::execute. The invitations of a Create need only their accounts' ids.
  void execute(const TableId& id, Command command, OnExecuted done);

 private:
  void execute_within_limits(const TableId& id, Command command, OnExecuted done);
  [[nodiscard]] Refusable<Lobby::Share> share_for(const TableId& id,
                                                  const command::Create& create) const;
  [[nodiscard]] Refusable<Lobby::Share> share_for(const TableId& id,
                                                  const command::SeatAi& seat) const;

  Directory& directory_;
  Lobby& lobby_;
  Reservations reservations_;
  People& people_;
  std::span<const OfferedEngine> engines_;
  std::multiset<TableId> seating_;  ///< Once for each SeatAi that is on its way.
};

}  // namespace sixfold::server
