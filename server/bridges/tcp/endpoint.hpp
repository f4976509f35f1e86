#pragma once

#include <functional>
#include <optional>
#include <string>

#include "server/bridges/backoff.hpp"
#include "server/bridges/net/tcp.hpp"
#include "server/bridges/tcp/board.hpp"
#include "server/bridges/terminal.hpp"

namespace sixfold::server::bridges::tcp {

struct Settings {
  bool host = false;
  net::client::Endpoint address;  ///< To listen on, or to join.
  std::string color;              ///< What this end plays: "white", "black" or "none".
  std::string fen;                ///< The host's start.
  Millis silence = 0;
};

/// A program that plays this end, in place of a person.
struct Mover {
  std::function<void(const chess::History&, std::function<void(chess::Move)>)> think;
  std::function<void()> stop;
};

/// Hosts or joins one board. The game outlasts any connection.
class Endpoint {
 public:
  /// Throws a SetupError.
  Endpoint(Terminal& terminal, Settings settings, std::optional<Mover> mover);

 private:
  net::client::Link::Handlers handlers();
  void admit(net::client::Link link);
  void connect();
  void opened();
  void receive(std::string_view bytes);
  void dropped(const std::string& cause);
  void obey(std::string_view line);
  void play(std::string_view text);
  void send(std::string_view lines);
  void show() const;
  void go_on();
  void listen_for_silence();

  Terminal& terminal_;
  Settings settings_;
  std::optional<Mover> mover_;
  Board board_;
  std::optional<net::client::Door> door_;
  std::optional<net::client::Link> link_;
  Lines lines_{max_line_bytes};
  Backoff backoff_;
  Timer timer_;
  int faults_ = 0;        ///< Since the position last changed.
  bool in_step_ = false;  ///< Whether both ends have had the host's position on this connection.
  bool ever_in_step_ = false;
  bool silent_ = false;
};

}  // namespace sixfold::server::bridges::tcp
