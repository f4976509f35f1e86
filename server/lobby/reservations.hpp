#pragma once

#include <map>

#include "server/hosting/relay/relay.hpp"
#include "server/lobby/quotas.hpp"

namespace sixfold::server {

/// Holds room in the lobby for a command that is on its way. The leader holds it for all nodes, so
/// that a burst spread over many of them cannot pass a limit either.
class Reservations {
 public:
  Reservations(Relay& relay, Quotas& quotas);

  /// Gives what ends the reservation, to be called once the command has been answered.
  Awaitable<Task> reserve(Holder holder, Share share);

 private:
  struct Reserve {
    static constexpr std::string_view topic = "lobby.reserve";
    using Answer = bool;
    std::int64_t ticket = 0;
    Holder holder;
    Share share;
    BOOST_DESCRIBE_CLASS(Reserve, (), (ticket, holder, share), (), ())
  };

  struct Release {
    static constexpr std::string_view topic = "lobby.release";
    std::int64_t ticket = 0;
    BOOST_DESCRIBE_CLASS(Release, (), (ticket), (), ())
  };

  Awaitable<bool> grant(NodeId from, Reserve request);

  Relay& relay_;
  Quotas& quotas_;
  std::int64_t last_ticket_ = 0;
  std::map<NodeId, std::map<std::int64_t, Reserve>> granted_;  ///< To other nodes, by ticket.
};

}  // namespace sixfold::server
