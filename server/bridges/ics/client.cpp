#include "server/bridges/ics/client.hpp"

#include "engine-core/base/text.hpp"
#include "engine-core/chess/notation.hpp"
#include "server/bridges/display.hpp"
#include "server/runtime/setup_error.hpp"

namespace sixfold::server::bridges::ics {
namespace {

constexpr int max_attempts = 8;
constexpr int max_refreshes = 3;
constexpr Millis parting_patience = 2000;

/// Another login under our name, long idleness or an administrator: coming back would be rude.
bool dismisses(std::string_view line) {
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

}  // namespace

Client::Client(Terminal& terminal, Settings settings)
    : terminal_(terminal),
      settings_(std::move(settings)),
      deadline_(terminal.loop()),
      probe_(terminal.loop()) {
  if (settings_.seek && settings_.seek->clock.seconds % 60 != 0) {
    throw SetupError("an ICS takes only whole minutes");
  }
  if (!settings_.password.empty() && !net::client::is_loopback(settings_.server.host)) {
    terminal_.warn("an ICS takes its password unencrypted; use that password nowhere else");
  }
  terminal_.on_stop([this] { quit(); });
  connect();
}

void Client::connect() {
  reader_ = {};
  answered_.clear();
  terminal_.hide(settings_.password);
  const auto opened = [this] {
    deadline_.start(settings_.silence, [this] {
      dropped("the login has not ended within " + seconds_text(settings_.silence));
    });
  };
  link_.emplace(
      terminal_.loop(), settings_.server, settings_.silence,
      net::client::Link::Handlers{opened, [this](std::string_view bytes) { receive(bytes); },
                                  [this](const std::string& cause) { dropped(cause); }});
}

void Client::receive(std::string_view bytes) {
  if (inside_ && !leaving_) deadline_.cancel();
  for (const Message& message : reader_.feed(bytes)) {
    if (link_) std::visit([this](const auto& each) { this->take(each); }, message);
  }
  if (!own_) return probe_.cancel();
  // An opponent may think for long, but a server answers an empty line with its prompt.
  probe_.start(settings_.silence, [this] {
    send("");
    expect_answer();
  });
}

void Client::take(const std::string& line) {
  terminal_.say(line);
  last_line_ = trim(line);
  dismissed_ = dismissed_ || dismisses(last_line_);
  if (!inside_ && last_line_.starts_with("**** Invalid password")) {
    terminal_.fail("the server refuses the password of " + settings_.user, exit_refused);
    link_.reset();
  }
}

void Client::take(Prompt prompt) {
  const bool has_password = !settings_.password.empty();
  std::string refusal;
  if (!answered_.insert(prompt).second) {
    refusal = "the server refuses the login of " + settings_.user + ": " + last_line_;
  } else if (prompt == Prompt::password && !has_password) {
    refusal = settings_.user + " needs a password, in SIXFOLD_ICS_PASSWORD or --password-file";
  } else if (prompt == Prompt::guest && has_password) {
    refusal = settings_.user + " is not a registered name";
  }
  if (!refusal.empty()) {
    terminal_.fail(refusal, exit_refused);
    return link_.reset();
  }
  if (prompt == Prompt::command) return enter();
  send(prompt == Prompt::name ? settings_.user : settings_.password);
}

void Client::enter() {
  inside_ = true;
  deadline_.cancel();
  backoff_.connected(now());
  terminal_.hide("");
  send("set style 12");
  send("iset nowrap 1");
  if (const auto seek = std::exchange(settings_.seek, std::nullopt)) send(seek_command(*seek));
  if (!settings_.observe.empty()) send("observe " + settings_.observe);
  terminal_.say("Logged in. Type a move, board, quit, or any of the server's commands.");
  if (std::exchange(interrupted_, false)) {
    terminal_.say("If the server has adjourned your game, resume takes it up again.");
  }
  if (std::exchange(ever_inside_, true)) return;
  terminal_.read_input([this](std::string_view line) { obey(line); }, [this] { quit(); });
}

void Client::take(const Style12& board) {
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
  terminal_.say(
      line + (board.our_turn ? "Your move." : std::string(chess::name(board.turn)) + " to move."));
}

void Client::take(const GameNews& news) {
  terminal_.say(news.text);
  if (news.orthodox && !own_) orthodox_ = news.game;
  if (!news.ended) return;
  if (own_ && own_->game == news.game) own_.reset();
  if (orthodox_ == news.game) orthodox_.reset();
}

void Client::take(const Error& error) {
  terminal_.warn(error.message + "; skipped");
  // It may have been our game's board, so the one that we hold can no longer judge a move.
  if (own_) own_->position.reset();
  if (inside_ && ++faults_ <= max_refreshes) send("refresh");
}

void Client::obey(std::string_view line) {
  if (line == "quit") return quit();
  if (!inside_) return terminal_.warn("not connected; the line was not sent");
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

void Client::send(std::string_view line) {
  if (link_) link_->send(printable(line) + "\n");
}

void Client::expect_answer() {
  if (deadline_.pending()) return;
  deadline_.start(settings_.silence,
                  [this] { dropped("no answer for " + seconds_text(settings_.silence)); });
}

void Client::dropped(const std::string& cause) {
  const std::string what = settings_.server.text() + ": " + cause;
  link_.reset();
  probe_.cancel();
  deadline_.cancel();
  inside_ = false;
  interrupted_ = interrupted_ || own_;
  own_.reset();
  orthodox_.reset();
  if (leaving_) return terminal_.finish();
  if (dismissed_ && ever_inside_) {
    terminal_.say("The server has ended the session.");
    return terminal_.finish();
  }
  const Millis wait = backoff_.failed(now());
  if (!ever_inside_ || backoff_.failures() > max_attempts) return terminal_.fail(what);
  terminal_.warn(what + "; connecting again in " + seconds_text(wait));
  deadline_.start(wait, [this] { connect(); });
}

void Client::quit() {
  if (!inside_ || std::exchange(leaving_, true)) return terminal_.finish();
  send("quit");
  deadline_.start(parting_patience, [this] { terminal_.finish(); });
}

}  // namespace sixfold::server::bridges::ics
