#pragma once

#include <optional>
#include <set>
#include <string>

#include "server/bridges/ics/reader.hpp"
#include "server/bridges/net/reconnection.hpp"
#include "server/bridges/net/tcp.hpp"
#include "server/bridges/terminal.hpp"
#include "server/bridges/terms.hpp"

namespace sixfold::server::bridges::ics {

struct Settings {
  net::Endpoint server;
  std::string user = "guest";
  std::string password;
  Millis silence = 0;
  std::optional<Terms> seek;  ///< To post after the first login.
  std::string observe;        ///< A game or a player to watch after each login.
};

/// A person's session on an ICS. Boards are drawn, moves are checked, and all else that is typed
/// or received passes through.
class Client {
 public:
  Client(Terminal& terminal, Settings settings);

  /// Keeps a session, connecting again when it breaks, until the person or the server ends it.
  Awaitable<> run();

 private:
  Awaitable<> session();
  void take(const std::string& line);
  void take(Prompt prompt);
  void take(const Style12& board);
  void take(const GameNews& news);
  void take(const Error& error);
  void refuse_login(const std::string& cause);
  void enter();
  void run_command(std::string_view line);
  void send(std::string_view line);
  void expect_answer();
  void quit();

  Terminal& terminal_;
  Settings settings_;
  net::Connection connection_;
  net::Reconnection reconnection_;
  Timer deadline_;  ///< For the login, or an answer.
  Timer probe_;
  std::set<Prompt> answered_;
  std::string last_line_;
  std::optional<Style12> own_;   ///< The game that we play.
  std::optional<int> orthodox_;  ///< The number of the latest game of ordinary chess to start.
  bool inside_ = false;
  bool ever_inside_ = false;
  bool interrupted_ = false;  ///< Whether the connection broke in a game of ours.
  bool dismissed_ = false;    ///< Whether the server has said that it ends the session.
  bool leaving_ = false;
  int faults_ = 0;
};

}  // namespace sixfold::server::bridges::ics
