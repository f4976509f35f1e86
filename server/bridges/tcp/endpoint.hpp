#pragma once

#include <optional>
#include <string>

#include "server/bridges/mover.hpp"
#include "server/bridges/net/reconnection.hpp"
#include "server/bridges/net/tcp.hpp"
#include "server/bridges/tcp/board.hpp"
#include "server/bridges/terminal.hpp"

namespace sixfold::server::bridges::tcp {

struct Settings {
  bool host = false;
  net::Endpoint address;  ///< To listen on, or to join.
  std::string color;      ///< What this end plays: "white", "black" or "none".
  std::string fen;        ///< The host's start.
  Millis silence = 0;
};

/// Hosts or joins one board. The game outlasts any connection.
class Endpoint {
 public:
  /// With no `mover`, a person plays. Throws a SetupError.
  Endpoint(Terminal& terminal, Settings settings, Mover* mover);

  Awaitable<> host();
  Awaitable<> join();

 private:
  Awaitable<> serve(std::shared_ptr<net::Connection> guest);

  /// Plays over the connection until it ends, with an error that gives the cause.
  Awaitable<> converse(std::shared_ptr<net::Connection> connection);
  void receive(const Result<std::string>& line);
  void run_command(std::string_view line);
  void play(std::string_view text);
  Awaitable<> play_chosen();
  void send(std::string_view lines);
  void show() const;
  void go_on();
  void listen_for_silence();

  Terminal& terminal_;
  Settings settings_;
  Mover* mover_;
  Board board_;
  std::shared_ptr<net::Connection> connection_;
  net::Reconnection reconnection_;
  Timer timer_;
  int faults_ = 0;        ///< Since the position last changed.
  bool in_step_ = false;  ///< Whether both ends have had the host's position on this connection.
  bool ever_in_step_ = false;
  bool silent_ = false;
};

}  // namespace sixfold::server::bridges::tcp
