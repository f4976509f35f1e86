#include "server/seats/question.hpp"

#include <algorithm>

#include "engine-core/table/timing.hpp"

namespace sixfold::server {

Question::Question(const Table& about, Purpose purpose, Ai ai, int lines, Time now)
    : Question(about.game().clone(), purpose, std::move(ai), lines, now) {
  table = about.id();
  seq = about.position_seq();
  if (const auto left = time_left(about, game->turn(), now)) {
    clock = {.left_ms = *left, .increment_ms = about.settings().clock->increment};
  }
}

Question::Question(std::unique_ptr<const game::Game> game, Purpose purpose, Ai ai, int lines,
                   Time now)
    : game(std::move(game)), purpose(purpose), ai(std::move(ai)), lines(lines), asked(now) {}

std::optional<SearchClock> Question::clock_at(Time now) const {
  return clock.transform([&](SearchClock then) {
    then.left_ms = std::max<Millis>(then.left_ms - (now - asked), 1);
    return then;
  });
}

}  // namespace sixfold::server
