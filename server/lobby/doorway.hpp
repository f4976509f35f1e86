#pragma once

#include "server/lobby/lobby.hpp"
#include "server/lobby/people.hpp"

namespace sixfold::server {

/// The way by which people's commands reach tables. It sees to what no single table can know:
/// whether those invited exist and want to hear from the host, and the host's limits.
class Doorway {
 public:
  Doorway(Directory& directory, Lobby& lobby, People& people)
      : directory_(directory), lobby_(lobby), people_(people) {}

  /// As Directory::execute. The invitations of a Create need only their accounts' ids.
  void execute(const TableId& id, Command command, OnExecuted done);

 private:
  void execute_within_limits(const TableId& id, Command command, OnExecuted done);

  Directory& directory_;
  Lobby& lobby_;
  People& people_;
};

}  // namespace sixfold::server
