#pragma once

#include <functional>
#include <optional>
#include <string>

#include "server/bridges/lichess/feed.hpp"
#include "server/bridges/lichess/login.hpp"

namespace sixfold::server::bridges::lichess {

/// Follows one game and acts in it. The site's stream is the truth: a move counts once it shows
/// there, and any doubt is settled by reading the stream afresh.
class Match {
 public:
  /// `on_end` is called once, and may not destroy the match.
  Match(const Login& login, std::string id, std::function<void()> on_end);
  virtual ~Match() = default;

  [[nodiscard]] const std::string& id() const { return id_; }

  /// Empty until the stream has described it.
  [[nodiscard]] const std::optional<Game>& game() const { return game_; }

  /// Whether a move has been sent, and has neither shown in the stream nor failed.
  [[nodiscard]] bool moving() const { return move_ticket_ != nullptr; }

  /// The move must be legal, and our turn.
  Awaitable<> move(chess::Move move, bool offering_draw = false);

  /// Posts to a path under the game's, such as "draw/yes".
  void act(const std::string& purpose, const std::string& action) const;

  void chat(std::string_view text) const;
  void refresh() { feed_.refresh(); }

 protected:
  /// What a state has that the one before it had not.
  struct Changes {
    bool first = false;
    bool position = false;
    bool draw_offer = false;
    bool takeback_request = false;
  };

  virtual void on_state(Changes changes) = 0;

  /// The opponent has left, and a win can be claimed after `wait`; or has come back.
  virtual void on_gone(std::optional<Millis> wait) = 0;

  /// The game cannot be followed, and the match is about to end.
  virtual void on_unplayable() {}

  /// A line of output about this game.
  void say(const std::string& text) const;

  [[nodiscard]] const Login& login() const { return login_; }

 private:
  Result<void> take(View line);
  Result<void> take_full(View line);
  void update(Game next);
  void resync(const std::string& cause);
  void end();

  const Login& login_;
  std::string id_;
  std::function<void()> on_end_;
  std::optional<Game> game_;
  Ticket move_ticket_;
  Timer confirmation_;
  int bad_starts_ = 0;
  Feed feed_;
};

}  // namespace sixfold::server::bridges::lichess
