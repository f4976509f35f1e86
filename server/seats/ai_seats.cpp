#include "server/seats/ai_seats.hpp"

#include <algorithm>

#include <sys/resource.h>

#include "server/runtime/log.hpp"
#include "server/runtime/secrets.hpp"
#include "server/tables/timing.hpp"

namespace sixfold::server {
namespace {

/// An answer that comes sooner is held back, so that people can follow five AI seats in a row.
constexpr Millis readable_pace = 400;

/// The AI spends this share of its clock on a move at most, and half of the increment.
constexpr int clock_shares = 30;

/// Searches yield the processor to the loop and the database.
constexpr int search_niceness = 10;

}  // namespace

Millis thinking_time(const Table& table, Millis longest, Time now) {
  const Side side = table.game().turn();
  Millis time = longest * *table.mover().ai_level() / max_level;
  if (const auto left = time_left(table, side, now)) {
    const Millis share = *left / clock_shares + table.settings().clock->increment / 2;
    time = std::min({time, share, *left / 2});
  }
  return std::max<Millis>(time, 1);
}

AiSeats::AiSeats(Loop& loop, Directory& directory, int threads, Millis longest_thought)
    : loop_(loop),
      directory_(directory),
      thread_count_(threads),
      longest_thought_(longest_thought) {
  for (int i = 0; i < threads; ++i) threads_.emplace_back([this] { think_until_closed(); });
}

AiSeats::~AiSeats() {
  queue_.close();
  for (auto& [id, turn] : turns_) turn.thought->cancelled = true;
}

void AiSeats::on_events(const Table& table, std::span<const Event> /*events*/) {
  const bool playing = table.status() == Status::playing;
  const auto level = playing ? table.mover().ai_level() : std::nullopt;
  const auto current = turns_.find(table.id());
  if (level && current != turns_.end() && current->second.thought->seq == table.position_seq()) {
    return;
  }
  abandon(table.id());
  if (!level) return;

  const auto thought =
      std::make_shared<Thought>(table.id(), table.position_seq(), table.game().clone(), *level,
                                now(), thinking_time(table, longest_thought_, now()));
  turns_.emplace(table.id(), Turn{thought, Timer(loop_)});
  queue_.push(thought);
}

void AiSeats::think_until_closed() {
  setpriority(PRIO_PROCESS, 0, search_niceness);  // On Linux, of this thread alone.
  while (const auto taken = queue_.take()) {
    const std::shared_ptr<Thought>& thought = *taken;
    if (thought->cancelled) continue;
    // Time in the queue is spent, and what is left is shared with those that wait behind.
    const auto sharing = static_cast<Millis>(1 + queue_.size() / thread_count_);
    const Millis left = thought->began + thought->time - now();
    const auto found = ai::search(*thought->game, {.time_ms = std::max<Millis>(left / sharing, 1),
                                                   .level = thought->level,
                                                   .seed = random_number(),
                                                   .cancel = &thought->cancelled});
    if (!found) {
      log::error("the AI cannot move",
                 {{"table", thought->table}, {"cause", found.error().message}});
      continue;
    }
    loop_.post([this, thought, best = found->lines.front()] {
      if (!thought->cancelled) answer(*thought, best);
    });
  }
}

void AiSeats::answer(const Thought& thought, const SearchLine& best) {
  Command command{.ai_seat = thought.game->turn(),
                  .body = command::Act{thought.seq, best.actions.front()}};
  if (best.score <= 0 && thought.game->claim()) command.body = command::Claim{thought.seq};
  const Millis delay = thought.began + std::min(thought.time, readable_pace) - now();
  turns_.at(thought.table).pace.start(delay, [this, id = thought.table, command = command] {
    // A refusal means that the table has moved on, and its events start the next thought.
    directory_.execute(id, command, [](const auto& /*result*/) {});
  });
}

void AiSeats::abandon(const TableId& id) {
  const auto found = turns_.find(id);
  if (found == turns_.end()) return;
  found->second.thought->cancelled = true;
  turns_.erase(found);
}

}  // namespace sixfold::server
