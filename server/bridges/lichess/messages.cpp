#include "server/bridges/lichess/messages.hpp"

#include <algorithm>

#include "engine-core/base/letter_case.hpp"
#include "engine-core/base/text.hpp"
#include "engine-core/base/try.hpp"
#include "engine-core/chess/fen.hpp"
#include "engine-core/chess/moves.hpp"
#include "engine-core/chess/notation.hpp"
#include "engine-core/chess/pgn/pgn_text.hpp"

namespace sixfold::server::bridges::lichess {
namespace {

/// Empty for a variant other than standard chess, from any position, and Chess960.
std::optional<chess::Variant> read_variant(View json) {
  const std::string key = json["key"].text("standard");
  if (key == "standard" || key == "fromPosition") return chess::Variant::standard;
  if (key == "chess960") return chess::Variant::chess960;
  return std::nullopt;
}

/// From a position, Lichess lets a king castle with any rook that the FEN names, as in Chess960.
Result<chess::Position> read_start(std::string_view fen, chess::Variant variant) {
  const auto named = chess::parse_fen(fen, variant);
  const auto shuffled = chess::parse_fen(fen, chess::Variant::chess960);
  return named && shuffled && named->board() != shuffled->board() ? shuffled : named;
}

}  // namespace

bool Player::is(const Player& other) const {
  if (!id.empty() && !other.id.empty()) return equal_ignoring_case(id, other.id);
  return equal_ignoring_case(name, other.name);
}

Player read_player(View json) {
  const std::string id = json["id"].text();
  const std::string unnamed = json["aiLevel"].present() ? "the site's AI" : "Anonymous";
  return {id, json["name"].text(json["username"].text(id.empty() ? unnamed : id)),
          json["title"].text() == "BOT"};
}

Result<std::string> read_id(View json) {
  constexpr std::size_t max_bytes = 64;
  std::string id = json["gameId"].text(json["id"].text());
  if (id.empty() || id.size() > max_bytes ||
      !std::ranges::all_of(id, chess::is_tag_name_character)) {
    return refuse(ErrorCode::invalid_file, "a game or challenge has no valid id");
  }
  return id;
}

Result<Challenge> read_challenge(View json) {
  TRY_ASSIGN(std::string id, read_id(json));
  const auto seconds = [](View value) {
    return static_cast<int>(std::min<std::int64_t>(value.amount(), 1'000'000));
  };
  Challenge challenge{std::move(id), read_player(json["challenger"]), json["rated"].is_true(),
                      read_variant(json["variant"]).has_value()};
  const View control = json["timeControl"];
  if (control["limit"].integer()) {
    challenge.clock = {seconds(control["limit"]), seconds(control["increment"])};
    challenge.summary =
        minutes_text(challenge.clock->seconds) + "+" + std::to_string(challenge.clock->increment);
  } else {
    challenge.summary = control["daysPerTurn"].present() ? "correspondence" : "no clock";
  }
  challenge.summary += challenge.rated ? ", rated" : ", casual";
  const std::string variant = json["variant"]["key"].text("standard");
  if (variant != "standard") challenge.summary += ", " + variant;
  return challenge;
}

bool Game::our_turn() const {
  return !over() && history.current().turn() == color &&
         !chess::legal_moves(history.current()).empty();
}

std::string Game::result_text() const {
  if (!winner.empty()) return (winner == "white" ? "1-0 (" : "0-1 (") + status + ")";
  if (status == "aborted" || status == "noStart" || status == "unknownFinish") return status;
  return "1/2-1/2 (" + status + ")";
}

Result<Game> read_game(View json, const Player& account) {
  const auto variant = read_variant(json["variant"]);
  if (!variant) {
    return refuse(ErrorCode::unknown_rules,
                  "the variant " + quote(json["variant"]["key"].text()) + " is not supported");
  }
  const std::string fen = json["initialFen"].text("startpos");
  TRY_ASSIGN(const auto start, read_start(fen == "startpos" ? chess::start_fen : fen, *variant));

  Game game{.history = chess::History(start), .timed = json["clock"].present()};
  game.seats[chess::white].player = read_player(json["white"]);
  game.seats[chess::black].player = read_player(json["black"]);
  game.color = game.seats[chess::white].player.is(account) ? chess::white : chess::black;
  if (!game.us().player.is(account)) {
    return refuse(ErrorCode::invalid_setup, "neither player is " + account.name);
  }
  return read_state(json["state"], std::move(game));
}

Result<Game> read_state(View json, Game game) {
  if (!json["moves"].is_text() || !json["status"].is_text()) {
    return refuse(ErrorCode::invalid_file, "a game's state lacks its moves or its status");
  }
  // Each state repeats all the moves, so a takeback or a missed line needs no care of its own.
  game.history = chess::History(game.history.positions().front());
  const std::string moves = json["moves"].text();
  for (const auto word : words(moves)) {
    TRY_ASSIGN(const auto move, chess::parse_move(game.history.current(), word));
    game.history.play(move);
  }
  for (const chess::Color color : {chess::white, chess::black}) {
    const std::string side = color == chess::white ? "w" : "b";
    Game::Seat& seat = game.seats[color];
    seat.left = json[side + "time"].amount();
    seat.increment = json[side + "inc"].amount();
    seat.offers_draw = json[side + "draw"].is_true();
    seat.asks_takeback = json[side + "takeback"].is_true();
  }
  game.status = json["status"].text();
  game.winner = json["winner"].text();
  return game;
}

}  // namespace sixfold::server::bridges::lichess
