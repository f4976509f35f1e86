#include "server/bridges/tcp/endpoint.hpp"

#include "engine-core/chess/chess960.hpp"
#include "engine-core/chess/fen.hpp"
#include "engine-core/chess/notation.hpp"
#include "server/bridges/display.hpp"
#include "server/runtime/setup_error.hpp"

namespace sixfold::server::bridges::tcp {
namespace {

using net::client::Link;

constexpr int max_faults = 50;
constexpr int max_attempts = 8;

Result<chess::Position> start_of(std::string_view fen) {
  if (chess::implied_variant(fen) == chess::Variant::chess960) {
    return refuse(ErrorCode::invalid_setup,
                  "these castling rights need Chess960, and a TCP game is standard chess");
  }
  return chess::parse_fen(fen.empty() ? chess::start_fen : fen);
}

Board board_for(const Settings& settings) {
  const auto start = start_of(settings.fen);
  if (!start) throw SetupError(start.error().message);
  return {settings.host, {settings.color == "white", settings.color == "black"}, *start};
}

/// Any web page can make a browser post to a port of this machine, with a move as the body.
bool is_http(const Result<std::string>& line) {
  return line && (line->ends_with(" HTTP/1.1") || line->starts_with("Host: "));
}

}  // namespace

Endpoint::Endpoint(Terminal& terminal, Settings settings, std::optional<Mover> mover)
    : terminal_(terminal),
      settings_(std::move(settings)),
      mover_(std::move(mover)),
      board_(board_for(settings_)),
      timer_(terminal.loop()) {
  if (!settings_.host) {
    connect();
    return;
  }
  door_.emplace(terminal_.loop(), settings_.address, [this](Link link) { admit(std::move(link)); });
  if (!net::client::is_loopback(settings_.address.host)) {
    terminal_.warn("the board has no login: whoever reaches this address can play");
  }
  terminal_.say("Listening on " + door_->endpoint().text());
}

Link::Handlers Endpoint::handlers() {
  return {[this] { opened(); }, [this](std::string_view bytes) { receive(bytes); },
          [this](const std::string& cause) { dropped(cause); }};
}

void Endpoint::admit(Link link) {
  if (link_ && !silent_) return link.send(error_line("the board is taken"));
  if (link_) {
    send(error_line("another connection has taken the board"));
    terminal_.warn("a new connection replaces the silent one");
  }
  silent_ = false;
  in_step_ = false;
  link_.emplace(std::move(link));
  link_->start(handlers());
}

void Endpoint::connect() {
  link_.emplace(terminal_.loop(), settings_.address, settings_.silence, handlers());
}

void Endpoint::opened() {
  lines_.clear();
  faults_ = 0;
  terminal_.say("Connected to " + link_->peer().text());
  if (!settings_.host) {
    return timer_.start(settings_.silence, [this] {
      dropped("the host has sent no position for " + seconds_text(settings_.silence));
    });
  }
  send(fen_line(board_.history().current()));
  go_on();
}

void Endpoint::receive(std::string_view bytes) {
  for (const auto& line : lines_.feed(bytes)) {
    if (is_http(line)) return dropped("it speaks HTTP");
    const Board::Reaction reaction = board_.receive(line);
    send(reaction.reply);
    if (!reaction.fault.empty()) {
      terminal_.warn(reaction.fault);
      if (++faults_ == max_faults) return dropped("too many of its lines are refused");
    } else if (reaction.changed || (!in_step_ && line->contains('{'))) {
      faults_ = 0;
      go_on();
    } else if (in_step_) {
      listen_for_silence();
    }
  }
}

void Endpoint::dropped(const std::string& cause) {
  const std::string what = "the connection has ended: " + cause;
  link_.reset();
  timer_.cancel();
  in_step_ = false;
  if (mover_) mover_->stop();
  if (ever_in_step_ && board_.over()) return terminal_.finish();
  if (settings_.host) return terminal_.warn(what + "; the game waits for the next one");
  const Millis wait = backoff_.failed(now());
  if (!ever_in_step_ || backoff_.failures() > max_attempts) {
    return terminal_.fail("cannot join " + settings_.address.text() + ": " + cause);
  }
  terminal_.warn(what + "; connecting again in " + seconds_text(wait));
  timer_.start(wait, [this] { connect(); });
}

void Endpoint::obey(std::string_view line) {
  const auto [word, rest] = first_word(line);
  if (line == "quit") return terminal_.finish();
  if (line == "board") return show();
  if (line == "help") return terminal_.say("Type a move, board, new [FEN] or quit.");
  if (word != "new") return play(line);
  if (!settings_.host) return terminal_.warn("only the host starts a new game");
  const auto start = start_of(rest);
  if (!start) return terminal_.warn(start.error().message);
  board_.reset(*start);
  send(fen_line(*start));
  in_step_ ? go_on() : show();
}

void Endpoint::play(std::string_view text) {
  if (!in_step_) return terminal_.warn("the other end is not connected");
  const auto line = board_.play(text);
  if (!line) return terminal_.warn(line.error().message);
  send(*line);
  go_on();
}

void Endpoint::send(std::string_view lines) {
  if (link_ && !lines.empty()) link_->send(lines);
}

void Endpoint::show() const {
  const chess::History& history = board_.history();
  if (!history.moves().empty()) terminal_.say(last_move_text(history));
  terminal_.show(diagram(squares_of(history.current()),
                         settings_.color == "black" ? chess::black : chess::white));
  if (board_.over()) return terminal_.say("Game over: " + board_.result_text());
  terminal_.say(board_.our_turn() && !mover_
                    ? "Your move."
                    : std::string(chess::name(history.current().turn())) + " to move.");
}

/// After each change of the position, and at the start of a connection.
void Endpoint::go_on() {
  if (!std::exchange(in_step_, true)) backoff_.connected(now());
  if (!std::exchange(ever_in_step_, true) && !mover_ && settings_.color != "none") {
    terminal_.read_input([this](std::string_view line) { obey(line); },
                         [this] { terminal_.finish(); });
  }
  show();
  listen_for_silence();
  if (!mover_) return;
  mover_->stop();
  if (board_.over() && !settings_.host) return terminal_.finish();
  if (!board_.our_turn()) return;
  mover_->think(board_.history(),
                [this](chess::Move move) { play(chess::to_uci(move, chess::Variant::standard)); });
}

// A person may think for long, so silence ends nothing by itself.
void Endpoint::listen_for_silence() {
  silent_ = false;
  timer_.start(settings_.silence, [this] {
    silent_ = true;
    if (board_.our_turn() || board_.over()) return;
    terminal_.warn("the other end has been silent for " + seconds_text(settings_.silence) +
                   (settings_.host ? "; a new connection may now take its place" : ""));
  });
}

}  // namespace sixfold::server::bridges::tcp
