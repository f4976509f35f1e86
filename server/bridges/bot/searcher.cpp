#include "server/bridges/bot/searcher.hpp"

#include <algorithm>
#include <random>

#include "engine-core/chess/notation.hpp"
#include "engine-core/chess/openings/book.hpp"

namespace sixfold::server::bridges {
namespace {

constexpr Millis untimed_search = 2000;

/// Sites abort a game whose first move is slow to come, however long its clock.
constexpr Millis first_search = 5000;

}  // namespace

Searcher::Searcher(Loop& loop, const EngineSettings& settings)
    : loop_(loop),
      settings_(settings),
      seed_(std::random_device()()),
      engine_({.threads = settings.threads,
               .hash_mb = settings.hash_mb,
               .move_overhead_ms = settings.overhead_ms,
               .book = chess::Book::built_in()}) {}

Awaitable<Searcher::Choice> Searcher::choose(chess::History history,
                                             std::optional<SearchClock> clock) {
  stop();
  SearchLimits limits{.clock = clock, .level = settings_.level, .seed = seed_, .cancel = &cancel_};
  if (settings_.think_ms > 0) {
    limits.time_ms = settings_.think_ms;
  } else if (!clock) {
    limits.time_ms = untimed_search;
  }
  if (clock && history.moves().size() < 2) {
    limits.time_ms = std::min(limits.time_ms.value_or(first_search), first_search);
  }
  return suspend<Choice>([this, history = std::move(history), limits](Completion<Choice> resume) {
    resume_ = std::make_shared<Completion<Choice>>(std::move(resume));
    thread_ = std::jthread([this, history, limits, wanted = std::weak_ptr(resume_)] {
      const SearchLine best = engine_.search(history, limits).lines.front();
      const Choice choice{chess::parse_move(history.current(), best.actions.front()).value(),
                          best.score};
      loop_.post([this, wanted, choice] {
        if (!wanted.expired()) (*std::exchange(resume_, nullptr))(choice);
      });
    });
  });
}

void Searcher::stop() {
  cancel_ = true;
  thread_ = {};
  cancel_ = false;
  resume_.reset();
}

}  // namespace sixfold::server::bridges
