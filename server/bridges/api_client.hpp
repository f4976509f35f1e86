#pragma once

#include <algorithm>
#include <deque>

#include "server/bridges/net/reconnection.hpp"
#include "server/bridges/terminal.hpp"
#include "server/outgoing/http.hpp"

namespace sixfold::server::bridges {

using outgoing::Http;
using outgoing::Request;
using outgoing::Response;

/// Stands for someone's interest in a request. Once it is dropped, a request that still waits is
/// not sent, and the coroutine that awaits it is destroyed.
using Ticket = std::shared_ptr<void>;

inline Ticket new_ticket() { return std::make_shared<char>(); }

/// What went wrong, in the site's words if it gave any.
std::string cause_of(const Response& response);

/// How long to send nothing after a 429: a full minute, or more if the site asks for it.
constexpr Millis rate_limit_pause(Millis retry_after) {
  return std::clamp<Millis>(retry_after, 60'000, 3'600'000);
}

struct Sending {
  std::optional<std::weak_ptr<void>> ticket;
  bool repeatable = true;  ///< Whether it does no harm if it arrives twice.
  bool urgent = false;     ///< Goes before those that are not.
};

/// Asks a site as sites want to be asked: one request at a time, again after a passing failure,
/// and nothing at all for a minute after a 429, unless that is only about games between bots.
class ApiClient {
 public:
  ApiClient(Terminal& terminal, outgoing::HttpOptions options);

  /// The response's body. A 401 gives `unauthenticated`, a 403 `not_allowed`, a 404 or 410
  /// `not_found`, and any other failure `unavailable`.
  Awaitable<std::string> ask(Request request, Sending sending = {});

  /// Opens a stream beside the queue. Call it only when `pause` is 0.
  [[nodiscard]] Http::Call stream(const Request& request, Http::OnEnd on_end, Http::OnData on_data);

  /// What is left of the wait after a 429.
  [[nodiscard]] Millis pause() const { return std::max<Millis>(resume_ - now(), 0); }

  /// Whether the games against bots, which Lichess limits by the day, are used up for now.
  [[nodiscard]] bool bot_games_used_up() const { return resume_bot_games_ > now(); }

  /// Ends the program once the queue is empty, or after a few seconds.
  void finish();

  [[nodiscard]] const outgoing::HttpOptions& options() const { return http_.options(); }

 private:
  struct Waiting {
    Request request;
    Sending sending;
    Completion<std::string> resume;
    Backoff backoff = net::site_backoff;
    int repeats = 0;
    Time due = 0;

    [[nodiscard]] bool dropped() const { return sending.ticket && sending.ticket->expired(); }
  };

  void send_next();
  void answered(Waiting waiting, const Response& response);
  void note_limit(const Response& response);

  Terminal& terminal_;
  Http http_;
  std::deque<Waiting> queue_;
  Http::Call call_;
  Timer timer_;
  Timer finish_timer_;
  Time resume_ = 0;
  Time resume_bot_games_ = 0;
};

}  // namespace sixfold::server::bridges
