#pragma once

#include <map>

#include "server/hosting/relay/relay.hpp"
#include "server/lobby/quotas.hpp"

namespace sixfold::server {

/// Holds room in the lobby for a command that is on its way. The eldest node holds it for all, so
/// that a burst spread over many nodes cannot pass a limit either.
class Reservations {
 public:
  /// Gets what ends the reservation, to be called once the command has been answered.
  using OnReserved = std::move_only_function<void(Result<Task>)>;

  Reservations(Relay& relay, Quotas& quotas);

  void reserve(const Holder& holder, Share share, OnReserved done);

 private:
  struct Held {
    Holder holder;
    Share share;
  };

  void grant(NodeId from, const Relay::Value& question, const Relay::Reply& reply);

  Relay& relay_;
  Quotas& quotas_;
  int last_ticket_ = 0;
  std::map<NodeId, std::map<int, Held>> held_;  ///< For other nodes, by their tickets.
};

}  // namespace sixfold::server
