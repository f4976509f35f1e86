#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "server/app/config.hpp"
#include "server/net/http.hpp"
#include "server/runtime/loop.hpp"
#include "server/runtime/metrics.hpp"

namespace sixfold::server {

class FarmWatch;

namespace net {
class Listener;
}

/// All that a running server does for its operator: signals, notices to systemd, the probes, the
/// log and metrics of requests, the orders of `sixfold-server admin`, and expiry.
class Operations {
 public:
  /// What it needs of the rest of the server. Each is called on the loop, and only after `start`.
  struct Hooks {
    /// Whether tables can be played here: the database answers and this node has its lease.
    std::function<bool()> available;

    /// Closes a table for the operator. Every node is asked, again and again, until it is over.
    std::function<void(const std::string& table_id)> end_table;

    /// Closes the account's sockets and streams on this node.
    std::function<void(const std::string& account_id)> end_sessions;

    /// Tells this node's clients, and those that come later. Nothing takes the last one back.
    std::function<void(const std::optional<std::string>& text)> announce;
  };

  /// `database` is the address of a database that has been migrated.
  Operations(Loop& loop, Metrics& metrics, const Config& config, const std::string& database,
             net::Listener& secure, const FarmWatch& farm, Hooks hooks);
  ~Operations();

  /// A handler for the listeners. It answers the probes itself, and counts and logs the rest.
  net::RequestHandler wrap(net::RequestHandler handler);

  /// Takes over the signals, and tells systemd that the server is ready.
  void start();

  /// True from SIGINT or SIGTERM on. /readyz then says "draining", and systemd has been told.
  [[nodiscard]] bool stopping() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sixfold::server
