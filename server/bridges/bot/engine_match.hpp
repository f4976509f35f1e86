#pragma once

#include "server/bridges/bot/bot.hpp"
#include "server/bridges/lichess/match.hpp"

namespace sixfold::server::bridges::bot {

/// A game that the engine plays.
class EngineMatch : public lichess::Match {
 public:
  EngineMatch(const lichess::Login& login, const Settings& settings, std::string id,
              std::function<void()> on_end)
      : Match(login, std::move(id), std::move(on_end)),
        settings_(settings),
        searcher_(login.terminal.loop(), settings.engine),
        abort_timer_(login.terminal.loop()),
        claim_timer_(login.terminal.loop()) {}

 private:
  /// Sites round the wait for a claim to seconds.
  static constexpr Millis claim_margin = 1000;
  static constexpr Millis between_claims = 30'000;

  void on_state(Changes changes) override {
    const bool opening = game()->history.moves().size() < 2;
    if (changes.position || game()->over()) {
      searcher_.stop();
      abort_timer_.cancel();
    }
    if (game()->over()) {
      if (!settings_.farewell.empty() && !opening) chat(settings_.farewell);
      return;
    }
    if (changes.first && opening && !settings_.greeting.empty()) chat(settings_.greeting);
    if (changes.position && opening && game()->timed && !game()->our_turn()) await_first_move();
    if (changes.draw_offer) {
      act("answer the draw offer", accepts_draw() ? "draw/yes" : "draw/no");
    }
    if (changes.takeback_request) act("decline the takeback", "takeback/no");
    if (game()->our_turn() && !searcher_.searching() && !moving()) login().terminal.spawn(play());
  }

  void on_gone(std::optional<Millis> wait) override {
    if (!wait) return claim_timer_.cancel();
    claim_timer_.start(*wait + claim_margin, [this] {
      act("claim the win", "claim-victory");
      on_gone(between_claims);
    });
  }

  void on_unplayable() override {
    searcher_.stop();
    act("abort", "abort");
  }

  Awaitable<> play() {
    std::optional<SearchClock> clock;
    if (game()->timed) clock = {game()->us().left, game()->us().increment};
    chess::History history = game()->history;
    CO_TRY_ASSIGN(const auto best, co_await searcher_.choose(history, clock));
    score_ = best.score;
    history.play(best.move);
    // An offer made with a move that allows a claim is that claim.
    co_return co_await move(best.move, history.claim() && best.score <= 0);
  }

  void await_first_move() {
    abort_timer_.start(Millis{1000} * settings_.abort_seconds, [this] {
      say("The opponent has made no move. Aborting.");
      act("abort", "abort");
    });
  }

  [[nodiscard]] bool accepts_draw() const {
    constexpr int losing = -100;  // In hundredths of a pawn, like the next.
    constexpr int even = 10;
    constexpr std::size_t long_game_plies = 80;
    return score_ && *score_ <= (game()->history.moves().size() >= long_game_plies ? even : losing);
  }

  const Settings& settings_;
  Searcher searcher_;
  std::optional<int> score_;  ///< Of the last search.
  Timer abort_timer_;
  Timer claim_timer_;
};

}  // namespace sixfold::server::bridges::bot
