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

/// These streams promise no signs of life.
constexpr Millis longest_silence = 600'000;

Request request_for(const std::string& opponent, const Terms& terms) {
  const std::string increment = std::to_string(terms.clock.increment);
  const std::string clock =
      opponent.empty() ? "time=" + minutes_text(terms.clock.seconds) + "&increment=" + increment
                       : "clock.limit=" + std::to_string(terms.clock.seconds) +
                             "&clock.increment=" + increment + "&keepAliveStream=true";
  return {
      .path = opponent.empty() ? "/api/board/seek" : "/api/challenge/" + outgoing::escape(opponent),
      .form = clock + "&rated=" + (terms.rated ? "true" : "false") + "&color=" + terms.color +
              "&variant=" + terms.variant,
      .silence = longest_silence};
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
  const std::string type = line["type"].text();
  if (type == "challenge") {
    TRY_ASSIGN(const Challenge challenge, read_challenge(line["challenge"]));
    if (!challenge.challenger.is(login_.account)) on_challenge(challenge);
  } else if (type == "challengeCanceled" || type == "challengeDeclined") {
    TRY_ASSIGN(const std::string id, read_id(line["challenge"]));
    const std::string reason = line["challenge"]["declineReason"].text();
    const std::string declined = reason.empty() ? "declined" : "declined: " + reason;
    settle(id, type == "challengeCanceled" ? "canceled" : declined);
  } else if (type == "gameStart" || type == "gameFinish") {
    TRY_ASSIGN(const std::string id, read_id(line["game"]));
    if (type == "gameStart") follow(id);
    // The game's own stream tells how it ended, unless that has stalled.
    if (type == "gameFinish" && matches_.contains(id)) matches_.at(id)->refresh();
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
  offer_ = std::make_unique<Offer>(opponent);
  const auto on_data = [this](std::string_view bytes) {
    read_offer(bytes);
    check_offer();
  };
  offer_->call = login_.api.stream(request_for(opponent, terms),
                                   std::bind_front(&Lobby::on_offer_response, this), on_data);
  terminal().say(opponent.empty() ? "Seeking a game." : "Challenging " + opponent + ".");
}

void Lobby::read_offer(std::string_view bytes) {
  for (const auto& line : offer_->lines.feed(bytes)) {
    const Json json = parse_object(line.value_or(""), "").value_or(Json{});
    if (offer_->id.empty() && !offer_->opponent.empty()) offer_->id = read_id(json).value_or("");
    offer_->outcome = View(json)["error"].text(View(json)["done"].text(offer_->outcome));
  }
}

void Lobby::on_offer_response(const Response& response) {
  if (response.ok()) read_offer("\n");
  std::string cause = response.ok() ? offer_->outcome : cause_of(response);
  if (response.ok() && !offer_->opponent.empty()) {
    if (offer_->id.empty()) cause = "the site's answer holds no challenge";
    // It stands until the event stream says what came of it.
    if (cause.empty() || cause == "accepted") return check_offer();
  }
  on_offer_refused(offer_->opponent);
  end_offer(cause);
}

void Lobby::withdraw() {
  const auto offer = std::move(offer_);
  if (!offer || offer->id.empty()) return;
  // Closing its request may have ended it already, so a failure is no news.
  spawn(terminal().loop(), cancel_challenge(login_.api, offer->id));
}

void Lobby::check_offer() {
  if (!offer_) return;
  const auto found = std::ranges::find(settled_, offer_->id, &ChallengeEnded::id);
  if (found != settled_.end()) end_offer(found->how);
}

void Lobby::end_offer(const std::string& how) {
  const auto offer = std::move(offer_);
  if (offer->opponent.empty()) {
    terminal().say(how.empty() ? "The seek is over." : "The seek failed: " + how);
  } else if (!how.empty()) {
    terminal().say("No game with " + offer->opponent + ": " + how);
  }
}

}  // namespace sixfold::server::bridges::lichess
