#include "server/bridges/lichess/lobby.hpp"

#include <algorithm>

#include "server/bridges/display.hpp"

namespace sixfold::server::bridges::lichess {
namespace {

constexpr std::size_t max_matches = 64;
constexpr std::size_t remembered = 256;

template <class Item>
void remember(std::deque<Item>& latest, Item item) {
  latest.push_back(std::move(item));
  if (latest.size() > remembered) latest.pop_front();
}

Awaitable<> cancel_challenge(ApiClient& api, std::string id) {
  const Request request{"/api/challenge/" + id + "/cancel", ""};
  CO_TRY(co_await api.ask(request));
  co_return Result<void>();
}

}  // namespace

Lobby::Lobby(Login login)
    : login_(std::move(login)),
      events_(login_.terminal, login_.api, "events", "/api/stream/event",
              {.on_open =
                   [this] {
                     if (!std::exchange(ready_, true)) on_ready();
                   },
               .on_line = [this](View line) { return take(line); },
               .on_refused =
                   [this](const Response& response) {
                     terminal().fail("the site refuses the event stream: " + cause_of(response));
                   }}) {}

Result<void> Lobby::take(View line) {
  TRY_ASSIGN(const Event event, read_event(line));
  if (const auto* challenge = std::get_if<Challenge>(&event)) {
    if (!challenge->challenger.is(login_.account)) on_challenge(*challenge);
  } else if (const auto* ended = std::get_if<ChallengeEnded>(&event)) {
    settle(ended->id, ended->how);
  } else if (const auto* started = std::get_if<GameStarted>(&event)) {
    follow(started->id);
  } else if (const auto* finished = std::get_if<GameFinished>(&event)) {
    // The game's own stream tells how it ended, unless that has gone deaf.
    if (const auto found = matches_.find(finished->id); found != matches_.end()) {
      found->second->refresh();
    }
  }
  return {};
}

void Lobby::follow(const std::string& id) {
  if (matches_.contains(id) || std::ranges::contains(ended_, id)) return;
  if (matches_.size() >= max_matches) {
    return terminal().warn("game " + id + " is not followed, as 64 games already are");
  }
  const auto drop = [this, id] {
    const auto match = std::move(matches_.extract(id).mapped());
    if (match->game() && match->game()->over()) remember(ended_, id);
    on_match_end(*match);
  };
  matches_.emplace(id, make_match(id, [this, drop] { terminal().loop().post(drop); }));
  settle(id, "");
}

void Lobby::settle(const std::string& id, const std::string& how) {
  remember(settled_, ChallengeEnded{id, how});
  check_offer();
  on_challenge_end(id, how);
}

void Lobby::offer(const std::string& opponent, const Terms& terms) {
  if (const Millis pause = login_.api.pause()) {
    return terminal().warn("the site takes no requests for another " + seconds_text(pause));
  }
  withdraw();
  offer_ = std::make_unique<Offer>(login_, opponent, terms,
                                   Offer::Handlers{[this] { check_offer(); },
                                                   [this, opponent](const std::string& cause) {
                                                     on_offer_refused(opponent);
                                                     end_offer(std::string(cause));
                                                   }});
  terminal().say(opponent.empty() ? "Seeking a game." : "Challenging " + opponent + ".");
}

void Lobby::withdraw() {
  const auto offer = std::move(offer_);
  if (!offer || offer->id().empty()) return;
  // Closing its request may have ended it already, so a failure is no news.
  spawn(terminal().loop(), cancel_challenge(login_.api, offer->id()));
}

void Lobby::check_offer() {
  if (!offer_) return;
  const auto found = std::ranges::find(settled_, offer_->id(), &ChallengeEnded::id);
  if (found != settled_.end()) end_offer(found->how);
}

void Lobby::end_offer(const std::string& how) {
  const auto offer = std::move(offer_);
  if (offer->opponent().empty()) {
    terminal().say(how.empty() ? "The seek is over." : "The seek failed: " + how);
  } else if (!how.empty()) {
    terminal().say("No game with " + offer->opponent() + ": " + how);
  }
}

}  // namespace sixfold::server::bridges::lichess
