#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "server/bridges/net/site.hpp"
#include "server/runtime/loop.hpp"

// Plain TCP for protocols of short messages. Everything here happens on the loop.
namespace sixfold::server::net::client {

/// One connection. Dropping it closes it, and then no handler is called.
class Link {
 public:
  /// None is called from within a member of the link.
  struct Handlers {
    std::function<void()> on_open;
    std::function<void(std::string_view bytes)> on_data;
    std::function<void(const std::string& cause)> on_close;  ///< Also if it never opened.
  };

  /// Connects, and gives up after `patience`.
  Link(Loop& loop, const Endpoint& endpoint, Millis patience, Handlers handlers);
  Link(Link&&) noexcept = default;
  Link& operator=(Link&&) = delete;
  ~Link();

  /// Starts reading a connection that came from a `Door`.
  void start(Handlers handlers);

  /// The system's buffer is the only queue: a peer that lets it fill up is dropped.
  void send(std::string_view bytes);

  [[nodiscard]] Endpoint peer() const;

 private:
  friend class Door;
  struct State;
  explicit Link(std::shared_ptr<State> state) : state_(std::move(state)) {}

  std::shared_ptr<State> state_;
};

/// Takes incoming connections.
class Door {
 public:
  /// The host must be an IP address, and port 0 takes any free one. Throws a SetupError.
  Door(Loop& loop, const Endpoint& endpoint, std::function<void(Link)> on_link);

  [[nodiscard]] Endpoint endpoint() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace sixfold::server::net::client
