#include "server/bridges/bot/bot.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <random>

#include "engine-core/base/text.hpp"
#include "server/bridges/bot/engine_match.hpp"

namespace sixfold::server::bridges::bot {
namespace {

using lichess::Challenge;

constexpr Millis tick_interval = 250;

/// How long a place is kept for a challenge, ours or theirs, to become a game.
constexpr Millis reservation = 60'000;

/// Between the challenges that the bot makes unasked, and after one that came to nothing.
constexpr Millis between_offers = 60'000;

/// The site's key for why the settings decline a challenge; nothing if they take it.
std::optional<std::string_view> decline_reason(const Settings& settings,
                                               const Challenge& challenge) {
  const auto challenger = [&](const std::string& name) {
    return challenge.challenger.is({.name = name});
  };
  const bool welcome = settings.from.empty() || std::ranges::any_of(settings.from, challenger);
  if (settings.accept == "none" || !welcome) return "generic";
  if (!challenge.playable) return "variant";
  // These two keys name what the challenger should ask for instead.
  if (settings.accept == (challenge.rated ? "casual" : "rated")) return settings.accept;
  if (!challenge.clock) {
    if (settings.untimed) return std::nullopt;
    return "timeControl";
  }
  if (challenge.clock->seconds < 60 * settings.min_minutes) return "tooFast";
  if (challenge.clock->seconds > 60 * settings.max_minutes) return "tooSlow";
  return std::nullopt;
}

class Bot : public lichess::Lobby {
 public:
  Bot(const lichess::Login& login, Settings settings)
      : Lobby(login),
        settings_(std::move(settings)),
        opponents_(settings_.opponents.begin(), settings_.opponents.end()),
        timer_(login.terminal.loop()) {}

 private:
  void on_ready() override {
    terminal().say("Logged in as " + login().account.name + ", a bot.");
    terminal().on_stop([this] { stop(); });
    // The games that are already on come first in the stream, and take their places.
    timer_.start(tick_interval, [this] { tick(); });
  }

  void on_challenge(const Challenge& challenge) override {
    if (reserved_.contains(challenge.id) || matches().contains(challenge.id)) return;
    auto reason = decline_reason(settings_, challenge);
    const bool limited = challenge.challenger.bot && login().api.bot_games_used_up();
    if (!reason && (limited || !has_room())) reason = "later";
    const std::string who = challenge.challenger.name + " (" + challenge.summary + ")";
    if (reason) {
      terminal().say("Declining " + who + ": " + std::string(*reason));
      return login().tell("decline " + who, "/api/challenge/" + challenge.id + "/decline",
                          "reason=" + std::string(*reason));
    }
    terminal().spawn(accept(challenge.id, who));
  }

  Awaitable<> accept(std::string id, std::string who) {
    terminal().say("Accepting " + who + ".");
    reserved_[id] = {now() + login().api.pause() + reservation, new_ticket()};
    const Request request{"/api/challenge/" + id + "/accept", ""};
    const Sending sending{reserved_[id].ticket};
    if (const auto sent = co_await login().api.ask(request, sending); !sent) {
      terminal().warn("cannot accept " + who + ": " + sent.error().message);
      reserved_.erase(id);
    }
    co_return Result<void>();
  }

  void on_challenge_end(const std::string& id, const std::string& /*how*/) override {
    reserved_.erase(id);
  }

  void on_offer_refused(const std::string& opponent) override {
    if (!login().api.bot_games_used_up()) return;
    // The fault is not the opponent's, who is challenged again when the wait is over.
    if (!std::ranges::contains(opponents_, opponent)) opponents_.push_front(opponent);
    next_offer_ = 0;
  }

  std::unique_ptr<lichess::Match> make_match(const std::string& id,
                                             std::function<void()> on_end) override {
    if (!settings_.challenge_bots) next_offer_ = 0;
    return std::make_unique<EngineMatch>(login(), settings_, id, std::move(on_end));
  }

  void on_match_end(const lichess::Match& match) override {
    if (match.game() && match.game()->over()) ++played_;
  }

  [[nodiscard]] bool has_room() const {
    const auto taken = static_cast<int>(matches().size() + reserved_.size() + (offering() ? 1 : 0));
    return !stopping_ && taken < settings_.at_once &&
           (settings_.games == 0 || played_ + taken < settings_.games);
  }

  void tick() {
    const Time time = now();
    std::erase_if(reserved_, [time](const auto& each) { return each.second.until < time; });
    const bool enough = stopping_ || (settings_.games > 0 && played_ >= settings_.games);
    if (enough && matches().empty() && reserved_.empty()) return login().api.finish();
    if (offering() && time > offer_until_) {
      terminal().say("The challenge has had no answer.");
      withdraw();
    }
    const bool paused = login().api.pause() > 0 || login().api.bot_games_used_up();
    if (has_room() && !offering() && time >= next_offer_ && !paused) challenge_next();
    timer_.start(tick_interval, [this] { tick(); });
  }

  void challenge_next() {
    if (opponents_.empty()) {
      if (settings_.challenge_bots) terminal().spawn(find_bot());
      return;
    }
    const std::string opponent = opponents_.front();
    opponents_.pop_front();
    if (settings_.games > 0 && std::ranges::contains(settings_.opponents, opponent)) {
      opponents_.push_back(opponent);
    }
    offer_until_ = now() + reservation;
    next_offer_ = now() + between_offers;
    offer(opponent, settings_.terms);
  }

  Awaitable<> find_bot() {
    next_offer_ = now() + between_offers;
    const Request request{.path = "/api/bot/online", .accept = "application/x-ndjson"};
    choose_bot(co_await login().api.ask(request));
    co_return Result<void>();
  }

  void choose_bot(const Result<std::string>& online) {
    if (!online) return terminal().warn("cannot list the bots: " + online.error().message);
    std::vector<std::string> names;
    for (const auto line : split(*online, '\n')) {
      const auto json = parse_object(line, "");
      if (!json || !View(*json)["username"].is_text()) continue;
      const lichess::Player bot = lichess::read_player(*json);
      if (!bot.is(login().account)) names.push_back(bot.name);
    }
    if (names.empty()) return terminal().say("No other bot is online.");
    opponents_.push_back(names[std::random_device()() % names.size()]);
    next_offer_ = 0;
  }

  void stop() {
    if (std::exchange(stopping_, true)) return terminal().finish();
    withdraw();
    if (!matches().empty()) terminal().say("Finishing the games. Stop again to leave at once.");
  }

  struct Reservation {
    Time until = 0;
    Ticket ticket;
  };

  Settings settings_;
  std::deque<std::string> opponents_;
  std::map<std::string, Reservation> reserved_;  ///< By the id of a challenge that we accept.
  Timer timer_;
  Time next_offer_ = 0;
  Time offer_until_ = 0;
  int played_ = 0;
  bool stopping_ = false;
};

}  // namespace

Result<std::unique_ptr<lichess::Lobby>> start_bot(const lichess::Login& login,
                                                  const Settings& settings) {
  if (login.account.bot) return std::make_unique<Bot>(login, settings);
  return refuse(
      ErrorCode::wrong_account,
      login.account.name +
          " is a person's account, on which no engine may play; see `lichess upgrade --help`");
}

}  // namespace sixfold::server::bridges::bot
