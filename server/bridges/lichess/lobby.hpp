#pragma once

#include <deque>
#include <map>
#include <memory>
#include <string>

#include "server/bridges/lichess/match.hpp"

namespace sixfold::server::bridges::lichess {

/// What both modes do between games: read the event stream, follow each game that it announces,
/// and keep one offer of our own.
class Lobby {
 public:
  explicit Lobby(Login login);
  virtual ~Lobby() = default;

 protected:
  using Matches = std::map<std::string, std::unique_ptr<Match>, std::less<>>;

  /// The event stream has opened for the first time.
  virtual void on_ready() = 0;

  /// Someone challenges us. After a reconnection it is told again.
  virtual void on_challenge(const Challenge& challenge) = 0;

  /// The challenge is no longer open. `how` is empty if it has become a game.
  virtual void on_challenge_end(const std::string& id, const std::string& how) = 0;

  /// The request for our challenge to this player, or for our seek, has ended without a game.
  virtual void on_offer_refused(const std::string& /*opponent*/) {}

  virtual std::unique_ptr<Match> make_match(const std::string& id,
                                            std::function<void()> on_end) = 0;

  /// It is no longer among the `matches`.
  virtual void on_match_end(const Match& match) = 0;

  /// Challenges someone or, with no name, seeks. It replaces any offer before it.
  void offer(const std::string& opponent, const Terms& terms);
  void withdraw();

  [[nodiscard]] bool offering() const { return offer_ != nullptr; }
  [[nodiscard]] const Matches& matches() const { return matches_; }
  [[nodiscard]] const Login& login() const { return login_; }
  [[nodiscard]] Terminal& terminal() const { return login_.terminal; }

 private:
  /// Our challenge or seek. Lichess keeps either for as long as its request stays open.
  struct Offer {
    std::string opponent;  ///< Empty for a seek.
    std::string id;        ///< Of a challenge, once the site has given it. Its game has the same.
    std::string outcome;   ///< The response's `error` or `done`.
    Lines lines{max_line_bytes};
    Http::Call call;
  };

  struct ChallengeEnded {
    std::string id;
    std::string how;  ///< Such as "canceled".
  };

  Result<void> take(View line);
  void follow(const std::string& id);
  void settle(const std::string& id, const std::string& how);
  void read_offer(std::string_view bytes);
  void on_offer_response(const Response& response);
  void check_offer();
  void end_offer(const std::string& how);

  Login login_;
  Matches matches_;
  std::unique_ptr<Offer> offer_;
  /// The latest challenges to end, since that news can overtake the id of our own.
  std::deque<ChallengeEnded> settled_;
  /// The latest games to end, which a stream that is behind may still announce.
  std::deque<std::string> ended_;
  bool ready_ = false;
  Feed events_;
};

}  // namespace sixfold::server::bridges::lichess
