#pragma once

#include "server/bridges/bot/policy.hpp"
#include "server/bridges/lichess/match.hpp"

namespace sixfold::server::bridges::bot {

/// A game that the engine plays.
class EngineMatch : public lichess::Match {
 public:
  EngineMatch(const lichess::Login& login, const Settings& settings, std::string id,
              std::function<void()> on_end);

 private:
  void on_state(Changes changes) override;
  void on_gone(std::optional<Millis> wait) override;
  void on_unplayable() override;

  Awaitable<> play();
  void await_first_move();

  const Settings& settings_;
  Searcher searcher_;
  std::optional<int> score_;
  Timer abort_timer_;
  Timer claim_timer_;
};

}  // namespace sixfold::server::bridges::bot
