#include "server/bridges/lichess/board.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "engine-core/base/text.hpp"
#include "engine-core/chess/notation.hpp"
#include "server/bridges/display.hpp"

namespace sixfold::server::bridges::lichess {
namespace {

constexpr std::string_view help = R"(  Nf3 or g1f3                 Moves
  challenge NAME 10+5 [MORE]  Challenges a player; MORE: rated, white, black, chess960
  seek 10+5 [MORE]            Looks for any opponent
  cancel                      Withdraws your challenge or seek
  accept, decline [NAME]      Answers the latest challenge, or that player's
  draw, takeback              Offers or accepts one
  refuse                      Declines the opponent's draw or takeback
  resign, abort               Ends the game
  claim                       Takes the win when the opponent has left
  say TEXT                    Chats
  board                       Shows the game again
  games, game ID              Lists your games, or turns to another
  quit                        Leaves; your games go on at the site)";

struct Action {
  std::string_view word;
  const char* purpose;
  const char* path;
};

constexpr std::array actions{
    Action{"draw", "offer a draw", "draw/yes"},
    Action{"takeback", "take back", "takeback/yes"},
    Action{"resign", "resign", "resign"},
    Action{"abort", "abort", "abort"},
    Action{"claim", "claim the win", "claim-victory"},
};

constexpr std::size_t max_challenges = 100;

void show_game(const Terminal& terminal, const Match& match) {
  const Game& game = *match.game();
  terminal.show(diagram(squares_of(game.history.current()), game.color));
  std::string line = "[" + match.id() + "]";
  for (const Game::Seat& seat : game.seats) {
    if (game.timed) line += " " + seat.player.name + " " + clock_text(seat.left) + ".";
  }
  if (game.over()) return;
  terminal.say(line + (game.our_turn() ? " Your move." : " Waiting for the opponent."));
}

class TypedMatch : public Match {
 public:
  using Match::Match;

 private:
  void on_state(Changes changes) override {
    const std::string& opponent = game()->them().player.name;
    if (changes.position) {
      if (!game()->history.moves().empty()) say(last_move_text(game()->history));
      show_game(login().terminal, *this);
    }
    if (changes.draw_offer) say(opponent + " offers a draw. Type draw or refuse.");
    if (changes.takeback_request) say(opponent + " asks to take back. Type takeback or refuse.");
  }

  void on_gone(std::optional<Millis> wait) override {
    if (wait.has_value() == gone_) return;
    gone_ = wait.has_value();
    say(wait ? "The opponent has left. In " + seconds_text(*wait) + ", claim takes the win."
             : "The opponent is back.");
  }

  bool gone_ = false;
};

class Board : public Lobby {
 public:
  using Lobby::Lobby;

 private:
  void on_ready() override {
    terminal().say("Logged in as " + login().account.name + ". Type help for the commands.");
    terminal().on_stop([this] { quit(); });
    terminal().read_input([this](std::string_view line) { run_command(line); }, [this] { quit(); });
  }

  void on_challenge(const Challenge& challenge) override {
    if (std::ranges::contains(challenges_, challenge.id, &Challenge::id)) return;
    if (challenges_.size() == max_challenges) challenges_.erase(challenges_.begin());
    challenges_.push_back(challenge);
    terminal().say(challenge.challenger.name + " challenges you: " + challenge.summary +
                   (challenge.playable ? ". Type accept or decline."
                                       : ". That variant cannot be played here."));
  }

  void on_challenge_end(const std::string& id, const std::string& how) override {
    const auto found = std::ranges::find(challenges_, id, &Challenge::id);
    if (found == challenges_.end()) return;
    if (!how.empty()) terminal().say("The challenge of " + found->challenger.name + " is " + how);
    challenges_.erase(found);
  }

  // A game that starts never takes the keyboard from one in which the player may be typing a move.
  std::unique_ptr<Match> make_match(const std::string& id, std::function<void()> on_end) override {
    if (!matches().contains(current_)) {
      current_ = id;
    } else {
      terminal().say("Another game is on. To play in it, type: game " + id);
    }
    return std::make_unique<TypedMatch>(login(), id, std::move(on_end));
  }

  void on_match_end(const Match& match) override {
    if (match.id() == current_) list_games();
  }

  void run_command(std::string_view line) {
    const auto [word, rest] = first_word(line);
    if (word == "help") return terminal().show(help);
    if (word == "quit") return quit();
    if (word == "challenge" || word == "seek") return propose(word == "seek", words(rest));
    if (word == "cancel") return cancel();
    if (word == "accept" || word == "decline") return answer(std::string(word), rest);
    if (word == "games") return list_games();
    if (word == "game") return turn_to(rest);
    const auto found = matches().find(current_);
    if (found == matches().end() || !found->second->game()) {
      return terminal().warn("no game is on the board; type help for the commands");
    }
    Match& match = *found->second;
    if (line == "board") return show_game(terminal(), match);
    if (line == "refuse") return refuse_offers(match);
    if (word == "say" && !rest.empty()) return match.chat(rest);
    const auto* action = std::ranges::find(actions, line, &Action::word);
    if (action != actions.end()) return match.act(action->purpose, action->path);
    play(match, line);
  }

  void play(Match& match, std::string_view text) const {
    const auto move = chess::parse_move(match.game()->history.current(), text);
    if (!move && move.error().code == ErrorCode::malformed_action) {
      return terminal().warn(quote(text) + " is neither a move nor a command; type help");
    }
    if (!match.game()->our_turn()) return terminal().warn("it is not your turn");
    if (match.moving()) return terminal().warn("your move is on its way");
    if (!move) return terminal().warn(move.error().message);
    terminal().spawn(match.move(*move));
  }

  void refuse_offers(const Match& match) const {
    const Game::Seat& them = match.game()->them();
    if (them.offers_draw) match.act("decline the draw", "draw/no");
    if (them.asks_takeback) match.act("decline the takeback", "takeback/no");
    if (!them.offers_draw && !them.asks_takeback) terminal().warn("there is no offer to refuse");
  }

  void propose(bool seek, const std::vector<std::string_view>& given) {
    if (!seek && given.empty()) return terminal().warn("type: challenge NAME 10+5");
    const auto terms = parse_terms(std::span(given).subspan(seek ? 0 : 1));
    if (!terms) return terminal().warn(terms.error().message);
    offer(seek ? "" : std::string(given[0]), *terms);
  }

  void cancel() {
    if (!offering()) return terminal().warn("you have no challenge or seek");
    withdraw();
    terminal().say("Withdrawn.");
  }

  void answer(const std::string& verb, std::string_view name) {
    const auto found = std::find_if(challenges_.rbegin(), challenges_.rend(), [&](auto& each) {
      return name.empty() || each.challenger.is({.name = std::string(name)});
    });
    if (found == challenges_.rend()) return terminal().warn("there is no such challenge");
    if (verb == "accept" && !found->playable) {
      return terminal().warn("that variant cannot be played here");
    }
    login().tell(verb + " the challenge", "/api/challenge/" + found->id + "/" + verb);
    challenges_.erase(std::next(found).base());
  }

  void list_games() const {
    if (matches().empty()) terminal().say("No game is on.");
    for (const auto& [id, match] : matches()) {
      if (const auto& game = match->game()) {
        terminal().say("game " + id + ": against " + game->them().player.name +
                       (game->our_turn() ? ", your move" : ""));
      }
    }
  }

  void turn_to(std::string_view id) {
    const auto found = matches().find(id);
    if (found == matches().end()) return terminal().warn("there is no such game; type games");
    current_ = id;
    if (found->second->game()) show_game(terminal(), *found->second);
  }

  void quit() {
    withdraw();
    login().api.finish();
  }

  std::vector<Challenge> challenges_;  ///< Open ones, the latest last.
  std::string current_;
};

}  // namespace

Result<std::unique_ptr<Lobby>> start_board(const Login& login) {
  if (!login.account.bot) return std::make_unique<Board>(login);
  return refuse(ErrorCode::wrong_account,
                login.account.name + " is a bot account, which plays by `lichess bot`");
}

}  // namespace sixfold::server::bridges::lichess
