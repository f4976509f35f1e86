#include "server/bridges/lichess/match.hpp"

#include <algorithm>

#include "engine-core/chess/notation.hpp"

namespace sixfold::server::bridges::lichess {
namespace {

constexpr int max_bad_starts = 3;

}  // namespace

Match::Match(const Login& login, std::string id, std::function<void()> on_end)
    : login_(login),
      id_(std::move(id)),
      on_end_(std::move(on_end)),
      confirmation_(login.terminal.loop()),
      feed_(login.terminal, login.api, "game " + id_, login.games_path() + "stream/" + id_,
            {.on_line = [this](View line) { return take(line); },
             .on_refused =
                 [this](const Response& response) {
                   login_.terminal.warn("game " + id_ + " is left: " + cause_of(response));
                   end();
                 }}) {}

Result<void> Match::take(View line) {
  const std::string type = line["type"].text();
  if (type == "gameFull") return take_full(line);
  if (!game_) return refuse(ErrorCode::invalid_file, "the stream does not start with the game");
  if (type == "gameState") {
    return read_state(line, *game_).transform([this](Game next) { update(std::move(next)); });
  }
  if (type == "chatLine") {
    const std::string room = line["room"].text() == "spectator" ? " (spectators)" : "";
    say("<" + line["username"].text() + room + "> " + line["text"].text());
  } else if (type == "opponentGone") {
    const View wait = line["claimWinInSeconds"];
    const bool claimable = line["gone"].is_true() && wait.present();
    on_gone(claimable ? std::optional(1000 * std::min<Millis>(wait.amount(), 86'400))
                      : std::nullopt);
  }
  return {};
}

Result<void> Match::take_full(View line) {
  auto game = read_game(line, login_.account);
  if (game) {
    bad_starts_ = 0;
    update(std::move(*game));
    return {};
  }
  if (game.error().code != ErrorCode::unknown_rules && ++bad_starts_ < max_bad_starts) {
    return std::unexpected(game.error());
  }
  login_.terminal.warn("game " + id_ + " cannot be played here: " + game.error().message);
  on_unplayable();
  end();
  return {};
}

void Match::update(Game next) {
  const Game::Seat before = game_ ? game_->them() : Game::Seat{};
  const Changes changes{
      .first = !game_,
      .position =
          !game_ || !std::ranges::equal(game_->history.positions(), next.history.positions()),
      .draw_offer = !next.over() && next.them().offers_draw && !before.offers_draw,
      .takeback_request = !next.over() && next.them().asks_takeback && !before.asks_takeback};
  game_ = std::move(next);
  if (changes.position) {
    move_ticket_.reset();
    confirmation_.cancel();
  }
  if (changes.first) {
    say("Playing " + std::string(chess::name(game_->color)) + " against " +
        game_->them().player.name + ".");
  }
  on_state(changes);
  if (!game_->over()) return;
  say("Game over: " + game_->result_text());
  end();
}

// A move that arrives twice does no harm: it has left its square, so the copy is refused.
Awaitable<> Match::move(chess::Move move, bool offering_draw) {
  const std::string uci = chess::to_uci(move, game_->history.current().variant());
  const std::string query = offering_draw ? "?offeringDraw=true" : "";
  const Request request{login_.games_path() + id_ + "/move/" + uci + query, ""};
  move_ticket_ = new_ticket();
  const Sending sending{.ticket = move_ticket_, .urgent = true};
  if (const auto sent = co_await login_.api.ask(request, sending); !sent) {
    resync(uci + " was not taken: " + sent.error().message);
  } else {
    confirmation_.start(login_.api.options().silence,
                        [this, uci] { resync(uci + " has not shown in the stream"); });
  }
  co_return Result<void>();
}

void Match::resync(const std::string& cause) {
  move_ticket_.reset();
  login_.terminal.warn("game " + id_ + ": " + cause + "; reading the game again");
  feed_.refresh();
}

void Match::act(const std::string& purpose, const std::string& action) const {
  // Said twice, a yes to a takeback would ask for another.
  login_.tell(purpose + " in game " + id_, login_.games_path() + id_ + "/" + action, "",
              action != "takeback/yes");
}

void Match::chat(std::string_view text) const {
  login_.tell("chat in game " + id_, login_.games_path() + id_ + "/chat",
              "room=player&text=" + outgoing::escape(text), false);
}

void Match::say(const std::string& text) const { login_.terminal.say("[" + id_ + "] " + text); }

void Match::end() {
  feed_.close();
  move_ticket_.reset();
  confirmation_.cancel();
  on_end_();
}

}  // namespace sixfold::server::bridges::lichess
