#include "server/bridges/tcp/endpoint.hpp"

#include "engine-core/chess/chess960.hpp"
#include "engine-core/chess/fen.hpp"
#include "engine-core/chess/notation.hpp"
#include "server/bridges/display.hpp"
#include "server/bridges/net/reconnection.hpp"
#include "server/bridges/net/tcp.hpp"
#include "server/bridges/tcp/board.hpp"
#include "server/runtime/setup_error.hpp"

namespace sixfold::server::bridges::tcp {
namespace {

using net::Connection;

constexpr int max_faults = 50;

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

class Endpoint {
 public:
  Endpoint(Terminal& terminal, Settings settings)
      : terminal_(terminal),
        settings_(std::move(settings)),
        board_(board_for(settings_)),
        timer_(terminal.loop()) {
    if (settings_.engine) engine_.emplace(terminal.loop(), *settings_.engine);
  }

  Awaitable<> host() {
    auto acceptor = net::listen(terminal_.loop(), settings_.address);
    settings_.address.port = acceptor.local_endpoint().port();
    if (!outgoing::is_loopback(settings_.address.host)) {
      terminal_.warn("the board has no login: whoever reaches this address can play");
    }
    terminal_.say("Listening on " + settings_.address.text());
    for (;;) {
      const auto guest = std::make_shared<Connection>(terminal_.loop());
      co_await guest->accept(acceptor);
      if (connection_ && !silent_) {
        guest->send(error_line("the board is taken"));
      } else {
        terminal_.spawn(serve(guest));
      }
    }
  }

  Awaitable<> join() {
    for (const auto host = std::make_shared<Connection>(terminal_.loop());;) {
      auto ended = co_await host->connect(settings_.address, settings_.silence);
      if (ended) ended = co_await play_over(host);
      if (ever_synced_ && board_.over()) co_return Result<void>();
      const std::string& cause = ended.error().message;
      const Millis wait = reconnection_.failed(now());
      if (!ever_synced_ || reconnection_.hopeless()) {
        co_return site_failure("cannot join " + settings_.address.text() + ": " + cause);
      }
      terminal_.warn("the connection has ended: " + cause + "; connecting again in " +
                     seconds_text(wait));
      co_await sleep_for(wait);
    }
  }

 private:
  Awaitable<> serve(std::shared_ptr<Connection> guest) {
    if (connection_) {
      send(error_line("another connection has taken the board"));
      connection_->close("it was replaced");
      terminal_.warn("a new connection replaces the silent one");
    }
    const auto ended = co_await play_over(guest);
    if (!connection_ && !board_.over()) {
      terminal_.warn("the connection has ended: " + ended.error().message +
                     "; the game waits for the next one");
    }
    co_return Result<void>();
  }

  /// Plays over the connection until it ends, with an error that gives the cause.
  Awaitable<> play_over(std::shared_ptr<Connection> connection) {
    connection_ = connection;
    faults_ = 0;
    synced_ = false;
    terminal_.say("Connected to " + connection->peer().text());
    if (settings_.host) {
      send(fen_line(board_.history().current()));
      show_and_continue();
    } else {
      timer_.start(settings_.silence, [this] {
        connection_->close("the host has sent no position for " + seconds_text(settings_.silence));
      });
    }

    Lines lines(max_line_bytes);
    auto bytes = co_await connection->read();
    for (; bytes; bytes = co_await connection->read()) {
      for (const auto& line : lines.feed(*bytes)) {
        if (!connection->closed()) receive(line);
      }
    }
    if (connection_ == connection) {
      connection_.reset();
      timer_.cancel();
      synced_ = false;
      if (engine_) engine_->stop();
      if (ever_synced_ && board_.over()) terminal_.finish();
    }
    co_return std::unexpected(bytes.error());
  }

  void receive(const Result<std::string>& line) {
    if (is_http(line)) return connection_->close("it speaks HTTP");
    const Board::Reaction reaction = board_.receive(line);
    send(reaction.reply);
    if (!reaction.fault.empty()) {
      terminal_.warn(reaction.fault);
      if (++faults_ == max_faults) connection_->close("too many of its lines are refused");
    } else if (reaction.changed || (!synced_ && line->contains('{'))) {
      faults_ = 0;
      show_and_continue();
    } else if (synced_) {
      restart_silence_timer();
    }
  }

  void run_command(std::string_view line) {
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
    synced_ ? show_and_continue() : show();
  }

  void play(std::string_view text) {
    if (!synced_) return terminal_.warn("the other end is not connected");
    const auto line = board_.play(text);
    if (!line) return terminal_.warn(line.error().message);
    send(*line);
    show_and_continue();
  }

  Awaitable<> play_chosen() {
    CO_TRY_ASSIGN(const auto choice, co_await engine_->choose(board_.history(), std::nullopt));
    play(chess::to_uci(choice.move, chess::Variant::standard));
    co_return Result<void>();
  }

  void send(std::string_view lines) {
    if (connection_ && !lines.empty()) connection_->send(lines);
  }

  void show() const {
    const chess::History& history = board_.history();
    if (!history.moves().empty()) terminal_.say(last_move_text(history));
    terminal_.show(diagram(squares_of(history.current()),
                           settings_.color == "black" ? chess::black : chess::white));
    if (board_.over()) return terminal_.say("Game over: " + board_.result_text());
    terminal_.say(board_.our_turn() && !engine_
                      ? "Your move."
                      : std::string(chess::name(history.current().turn())) + " to move.");
  }

  /// After each change of the position, and at the start of a connection.
  void show_and_continue() {
    if (!std::exchange(synced_, true)) reconnection_.connected(now());
    if (!std::exchange(ever_synced_, true) && !engine_ && settings_.color != "none") {
      terminal_.read_input([this](std::string_view line) { run_command(line); },
                           [this] { terminal_.finish(); });
    }
    show();
    restart_silence_timer();
    if (!engine_) return;
    engine_->stop();
    if (board_.over() && !settings_.host) return terminal_.finish();
    if (board_.our_turn()) terminal_.spawn(play_chosen());
  }

  // A person may think for long, so silence ends nothing by itself.
  void restart_silence_timer() {
    silent_ = false;
    timer_.start(settings_.silence, [this] {
      silent_ = true;
      if (board_.our_turn() || board_.over()) return;
      terminal_.warn("the other end has been silent for " + seconds_text(settings_.silence) +
                     (settings_.host ? "; a new connection may now take its place" : ""));
    });
  }

  Terminal& terminal_;
  Settings settings_;
  std::optional<Searcher> engine_;
  Board board_;
  std::shared_ptr<Connection> connection_;
  net::Reconnection reconnection_;
  Timer timer_;
  int faults_ = 0;       ///< Since the position last changed.
  bool synced_ = false;  ///< Whether both ends have had the host's position on this connection.
  bool ever_synced_ = false;
  bool silent_ = false;
};

}  // namespace

int run(Terminal& terminal, const Settings& settings) {
  Endpoint endpoint(terminal, settings);
  terminal.spawn(settings.host ? endpoint.host() : endpoint.join());
  return terminal.run();
}

}  // namespace sixfold::server::bridges::tcp
