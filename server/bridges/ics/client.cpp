#include "server/bridges/ics/client.hpp"

#include <set>

#include "engine-core/base/text.hpp"
#include "engine-core/chess/notation.hpp"
#include "server/bridges/display.hpp"
#include "server/bridges/ics/reader.hpp"
#include "server/bridges/net/reconnection.hpp"
#include "server/bridges/net/tcp.hpp"
#include "server/runtime/setup_error.hpp"

namespace sixfold::server::bridges::ics {
namespace {

constexpr int max_refreshes = 3;
constexpr Millis quit_timeout = 2000;

/// Another login under our name, long idleness or an administrator: coming back would be rude.
bool ends_session(std::string_view line) {
  return line == "Logging you out." ||
         (line.starts_with("**** ") &&
          (line.contains("can't both be logged in") || line.contains("Auto-logout") ||
           line.contains("kicked out")));
}

std::string seek_command(const Terms& terms) {
  return "seek " + std::to_string(terms.clock.seconds / 60) + " " +
         std::to_string(terms.clock.increment) + (terms.rated ? " rated" : " unrated") +
         (terms.color == "random" ? "" : " " + terms.color);
}

class Client {
 public:
  Client(Terminal& terminal, Settings settings)
      : terminal_(terminal),
        settings_(std::move(settings)),
        connection_(terminal.loop()),
        deadline_(terminal.loop()),
        probe_(terminal.loop()) {
    if (settings_.seek && settings_.seek->clock.seconds % 60 != 0) {
      throw SetupError("an ICS takes only whole minutes");
    }
    if (!settings_.password.empty() && !outgoing::is_loopback(settings_.server.host)) {
      terminal_.warn("an ICS takes its password unencrypted; use that password nowhere else");
    }
    terminal_.on_stop([this] { quit(); });
  }

  /// Keeps a session, connecting again when it breaks, until the person or the server ends it.
  Awaitable<> run() {
    for (;;) {
      const auto ended = co_await session();
      probe_.cancel();
      deadline_.cancel();
      logged_in_ = false;
      interrupted_ = interrupted_ || own_;
      own_.reset();
      orthodox_.reset();
      if (leaving_) break;
      if (ended_by_server_ && ever_logged_in_) {
        terminal_.say("The server has ended the session.");
        break;
      }
      const std::string what = settings_.server.text() + ": " + ended.error().message;
      const Millis wait = reconnection_.failed(now());
      if (!ever_logged_in_ || reconnection_.hopeless()) co_return site_failure(what);
      terminal_.warn(what + "; connecting again in " + seconds_text(wait));
      co_await sleep_for(wait);
    }
    terminal_.finish();
    co_return Result<void>();
  }

 private:
  Awaitable<> session() {
    answered_.clear();
    terminal_.hide(settings_.password);
    CO_TRY(co_await connection_.connect(settings_.server, settings_.silence));
    deadline_.start(settings_.silence, [this] {
      connection_.close("the login has not ended within " + seconds_text(settings_.silence));
    });
    for (Reader reader;;) {
      CO_TRY_ASSIGN(const auto bytes, co_await connection_.read());
      if (logged_in_ && !leaving_) deadline_.cancel();
      for (const Message& message : reader.feed(bytes)) {
        if (!connection_.closed())
          std::visit([this](const auto& each) { this->take(each); }, message);
      }
      probe_.cancel();
      if (!own_) continue;
      // An opponent may think for long, but a server answers an empty line with its prompt.
      probe_.start(settings_.silence, [this] {
        send("");
        expect_answer();
      });
    }
  }

  void take(const std::string& line) {
    terminal_.say(line);
    last_line_ = trim(line);
    ended_by_server_ = ended_by_server_ || ends_session(last_line_);
    if (!logged_in_ && last_line_.starts_with("**** Invalid password")) {
      refuse_login("the server refuses the password of " + settings_.user);
    }
  }

  void take(Prompt prompt) {
    const std::string& user = settings_.user;
    if (!answered_.insert(prompt).second) {
      return refuse_login("the server refuses the login of " + user + ": " + last_line_);
    }
    if (prompt == Prompt::password && settings_.password.empty()) {
      return refuse_login(user + " needs a password, in SIXFOLD_ICS_PASSWORD or --password-file");
    }
    if (prompt == Prompt::guest && !settings_.password.empty()) {
      return refuse_login(user + " is not a registered name");
    }
    if (prompt == Prompt::command) return enter();
    send(prompt == Prompt::name ? settings_.user : settings_.password);
  }

  void take(const Style12& board) {
    faults_ = 0;
    if (board.playing) own_ = board;
    const std::string game = "[" + std::to_string(board.game) + "] ";
    const chess::Color waiting = chess::opponent(board.turn);
    if (!board.last_move.empty()) {
      const int number = board.move_number - (waiting == chess::black ? 1 : 0);
      terminal_.say(game + numbered(number, waiting, board.last_move));
    }
    const chess::Color watched = board.flipped ? chess::black : chess::white;
    const chess::Color ours = board.our_turn ? board.turn : waiting;
    terminal_.show(diagram(board.squares, board.playing ? ours : watched));
    std::string line = game;
    for (const chess::Color side : {chess::white, chess::black}) {
      line += board.players[side] + " " + clock_text(Millis{1000} * board.seconds[side]) + ". ";
    }
    terminal_.say(line + (board.our_turn ? "Your move."
                                         : std::string(chess::name(board.turn)) + " to move."));
  }

  void take(const GameNews& news) {
    terminal_.say(news.text);
    if (news.orthodox && !own_) orthodox_ = news.game;
    if (!news.ended) return;
    if (own_ && own_->game == news.game) own_.reset();
    if (orthodox_ == news.game) orthodox_.reset();
  }

  void take(const Error& error) {
    terminal_.warn(error.message + "; skipped");
    // It may have been our game's board, so the one that we hold can no longer judge a move.
    if (own_) own_->position.reset();
    if (logged_in_ && ++faults_ <= max_refreshes) send("refresh");
  }

  void refuse_login(const std::string& cause) {
    terminal_.fail(cause, exit_refused);
    connection_.close(cause);
  }

  void enter() {
    logged_in_ = true;
    deadline_.cancel();
    reconnection_.connected(now());
    terminal_.hide("");
    send("set style 12");
    send("iset nowrap 1");
    if (const auto seek = std::exchange(settings_.seek, std::nullopt)) send(seek_command(*seek));
    if (!settings_.observe.empty()) send("observe " + settings_.observe);
    terminal_.say("Logged in. Type a move, board, quit, or any of the server's commands.");
    if (std::exchange(interrupted_, false)) {
      terminal_.say("If the server has adjourned your game, resume takes it up again.");
    }
    if (std::exchange(ever_logged_in_, true)) return;
    terminal_.read_input([this](std::string_view line) { run_command(line); }, [this] { quit(); });
  }

  void run_command(std::string_view line) {
    if (line == "quit") return quit();
    if (!logged_in_) return terminal_.warn("not connected; the line was not sent");
    if (line == "board") line = "refresh";
    std::string text(line);
    if (own_ && own_->position && own_->game == orthodox_ && words(line).size() == 1) {
      const auto move = chess::parse_move(*own_->position, line);
      const bool meant_as_move = move || move.error().code == ErrorCode::illegal_action ||
                                 move.error().code == ErrorCode::ambiguous_action;
      if (meant_as_move && !own_->our_turn) return terminal_.warn("it is not your turn");
      if (meant_as_move && !move) return terminal_.warn(move.error().message);
      if (move) text = move_text(*move);
    }
    send(text);
    expect_answer();
  }

  void send(std::string_view line) { connection_.send(printable(line) + "\n"); }

  void expect_answer() {
    if (deadline_.pending()) return;
    deadline_.start(settings_.silence, [this] {
      connection_.close("no answer for " + seconds_text(settings_.silence));
    });
  }

  void quit() {
    if (!logged_in_ || std::exchange(leaving_, true)) return terminal_.finish();
    send("quit");
    deadline_.start(quit_timeout, [this] { terminal_.finish(); });
  }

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
  bool logged_in_ = false;
  bool ever_logged_in_ = false;
  bool interrupted_ = false;      ///< Whether the connection broke in a game of ours.
  bool ended_by_server_ = false;  ///< Whether the server has said that it ends the session.
  bool leaving_ = false;
  int faults_ = 0;
};

}  // namespace

int run(Terminal& terminal, Settings settings) {
  Client client(terminal, std::move(settings));
  terminal.spawn(client.run());
  return terminal.run();
}

}  // namespace sixfold::server::bridges::ics
