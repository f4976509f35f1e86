#include "server/bridges/engine/thinker.hpp"

#include <algorithm>
#include <random>

#include "engine-core/chess/notation.hpp"
#include "engine-core/chess/openings/book.hpp"

namespace sixfold::server::bridges {
namespace {

constexpr Millis untimed_thought = 2000;

/// Sites abort a game whose first move is slow to come, however long its clock.
constexpr Millis first_thought = 5000;

}  // namespace

Thinker::Thinker(Loop& loop, const EngineSettings& settings)
    : loop_(loop),
      settings_(settings),
      seed_(std::random_device()()),
      engine_({.threads = settings.threads,
               .hash_mb = settings.hash_mb,
               .move_overhead_ms = settings.overhead_ms,
               .book = chess::Book::built_in()}) {}

void Thinker::think(const chess::History& history, std::optional<SearchClock> clock, Done done) {
  stop();
  SearchLimits limits{.clock = clock, .level = settings_.level, .seed = seed_, .cancel = &cancel_};
  if (settings_.think_ms > 0) {
    limits.time_ms = settings_.think_ms;
  } else if (!clock) {
    limits.time_ms = untimed_thought;
  }
  if (clock && history.moves().size() < 2) {
    limits.time_ms = std::min(limits.time_ms.value_or(first_thought), first_thought);
  }
  done_ = std::make_shared<Done>(std::move(done));
  thread_ = std::jthread([this, history, limits, wanted = std::weak_ptr(done_)] {
    const SearchLine best = engine_.search(history, limits).lines.front();
    const chess::Move move = chess::parse_move(history.current(), best.actions.front()).value();
    loop_.post([this, wanted, move, score = best.score] {
      if (!wanted.expired()) (*std::exchange(done_, nullptr))(move, score);
    });
  });
}

void Thinker::stop() {
  cancel_ = true;
  thread_ = {};
  cancel_ = false;
  done_.reset();
}

}  // namespace sixfold::server::bridges
