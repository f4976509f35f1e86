#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "server/bridges/backoff.hpp"
#include "server/bridges/net/http.hpp"
#include "server/bridges/terminal.hpp"

namespace sixfold::server::bridges {

using net::client::Http;
using net::client::Reply;
using net::client::Request;

/// Stands for someone's interest in a request. Once it is dropped, a request that still waits is
/// not sent, and one that is under way is not reported.
using Ticket = std::shared_ptr<void>;

inline Ticket new_ticket() { return std::make_shared<char>(); }

/// What went wrong, in the site's words if it gave any.
std::string cause_of(const Reply& reply);

/// The wait that a reply names, if it says that the day's games against bots are used up.
std::optional<Millis> bot_games_limit(const Reply& reply);

/// Asks a site as sites want to be asked: one request at a time, again after a passing failure,
/// and nothing at all for a minute after a 429, unless that is only about games between bots.
class Caller {
 public:
  struct Ask {
    Request request;
    Http::Done done;
    std::optional<std::weak_ptr<void>> ticket;
    bool repeatable = true;  ///< Whether it does no harm if it arrives twice.
    bool urgent = false;     ///< Goes before those that are not.
  };

  Caller(Terminal& terminal, net::client::HttpOptions options);

  /// `done` is called later, never from within this.
  void ask(Ask ask);

  /// Opens a stream beside the queue. The caller must wait until `pause` is 0.
  [[nodiscard]] Http::Call stream(const Request& request, Http::Done done, Http::Data data);

  /// What is left of the wait after a 429.
  [[nodiscard]] Millis pause() const;

  /// How long until Lichess, which limits them by the day, allows another game against a bot.
  [[nodiscard]] Millis bot_games_pause() const;

  /// Ends the program once the queue is empty, or after a few seconds.
  void finish();

  [[nodiscard]] const net::client::HttpOptions& options() const { return http_.options(); }

 private:
  struct Waiting {
    Ask ask;
    Backoff backoff;
    Time due = 0;

    [[nodiscard]] bool dropped() const { return ask.ticket && ask.ticket->expired(); }
  };

  void send_next();
  void answered(Waiting waiting, const Reply& reply);
  void note_limit(const Reply& reply);

  Terminal& terminal_;
  Http http_;
  std::deque<Waiting> queue_;
  Http::Call call_;
  Timer timer_;
  Timer last_call_;
  Time resume_ = 0;
  Time resume_bot_games_ = 0;
};

}  // namespace sixfold::server::bridges
