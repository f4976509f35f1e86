#include "server/tables/actor.hpp"

#include "server/runtime/log.hpp"
#include "server/tables/decide.hpp"
#include "server/tables/event_json.hpp"
#include "server/tables/timing.hpp"

namespace sixfold::server {
namespace {

std::unexpected<Refusal> refuse_busy() {
  return refuse(RefusalCode::unavailable, "this table is too busy");
}

}  // namespace

Actor::Actor(TableId id, Loop& loop, EventLog& log, Owner& owner)
    : log_(log), owner_(owner), deadline_(loop), table_(std::move(id)) {}

void Actor::load() {
  log_.take(table_.id(), [this](auto stored) {
    note_outage(0);  // Since when is unknown, so the whole turn is free.
    if (stored) return restore(*stored);
    failure_ = refuse(stored.error()).error();
    busy_ = false;
    run();
  });
}

void Actor::restore(const StoredTable& stored) {
  epoch_ = stored.epoch;
  change([&] {
    for (const auto& event : stored.events) table_.apply(parse_event(event.text, event.cause));
    committed_ = table_.seq();
  });
  if (!failure_ && table_.live()) {
    owner_.on_committed(table_, table_.events());
    held_ = true;
  }
  busy_ = false;
  run();
}

void Actor::execute(Command command, OnExecuted done) {
  // The server's own commands are few and are not sent again, so they always get in.
  if (!command.id.empty() && mailbox_.size() >= max_mailbox) return done(refuse_busy());
  enqueue([this, command = std::move(command), done = std::move(done)](auto table) mutable {
    if (!table) return done(std::unexpected(table.error()));
    const auto result = std::make_shared<Refusable<Seq>>();
    change([&] { *result = server::execute(table_, command, now()); },
           [result, done = std::move(done)](Refusable<void> stored) mutable {
             done(stored.and_then([&] { return *result; }));
           });
  });
}

void Actor::read(OnRead done) {
  if (mailbox_.size() >= max_mailbox) return done(refuse_busy());
  enqueue([done = std::move(done)](Refusable<Table*> table) mutable {
    if (table && !(*table)->exists()) {
      return done(refuse(RefusalCode::no_such_table, "there is no such table"));
    }
    done(table);
  });
}

void Actor::set_available(bool available, Time last_up) {
  paused_ = !available;
  if (paused_) note_outage(last_up);
  run();
}

void Actor::note_outage(Time since) {
  outage_since_ = std::min(since, outage_since_.value_or(since));
}

bool Actor::done() const { return !busy_ && mailbox_.empty() && (failure_ || !table_.live()); }

void Actor::enqueue(Work work) {
  mailbox_.push_back(std::move(work));
  run();
}

void Actor::run() {
  if (std::exchange(running_, true)) return;
  if (can_work() && !failure_ && outage_since_) {
    change([&] { resume(table_, *std::exchange(outage_since_, std::nullopt), now()); });
  }
  while (can_work() && !in_doubt() && !mailbox_.empty()) {
    Work work = std::move(mailbox_.front());
    mailbox_.pop_front();
    work(failure_ ? Refusable<Table*>(std::unexpect, *failure_) : &table_);
  }
  running_ = false;
  set_timer();
  if (done()) owner_.on_done(table_.id());
}

bool Actor::can_work() const { return !busy_ && !paused_; }

// An outage takes a moment to notice, and no flag may fall in that moment.
bool Actor::in_doubt() const {
  const auto deadline = failure_ ? std::nullopt : next_deadline(table_);
  const Time last_up = log_.last_up();
  return deadline &&
         (now() - last_up > EventLog::silence_time || (last_up < *deadline && *deadline <= now()));
}

void Actor::set_timer() {
  const auto deadline = can_work() && !failure_ ? next_deadline(table_) : std::nullopt;
  if (!deadline) return deadline_.cancel();
  constexpr Millis recheck_time = 20;
  deadline_.start(mailbox_.empty() ? std::max(*deadline - now(), recheck_time) : recheck_time,
                  [this] {
                    // Waiting work comes first: it lets happen what is due.
                    if (mailbox_.empty() && !in_doubt()) change([&] { advance(table_, now()); });
                    run();
                  });
}

void Actor::fail(std::string message) {
  failure_ = Refusal{RefusalCode::unavailable, std::move(message)};
}

void Actor::change(const std::function<void()>& add_events, OnStored then) {
  try {
    add_events();
  } catch (const std::exception& error) {
    // A damaged log, or a fault of ours. It stops this table, which is loaded afresh when asked
    // for.
    log::error("a table cannot go on", {{"table", table_.id()}, {"cause", error.what()}});
    fail("this table cannot go on; the server's log says why");
    return then(std::unexpected(*failure_));
  }
  if (table_.seq() == committed_) return then({});

  StoredTable more{table_.id(), epoch_};
  for (const Event& event : table_.events().subspan(committed_)) {
    more.events.push_back({event.seq, event_text(event), event.cause});
  }
  busy_ = true;
  log_.append(std::move(more), name(table_.status()),
              [this, began = now(), then = std::move(then)](auto outcome) mutable {
                on_appended(outcome, began, std::move(then));
              });
}

void Actor::on_appended(EventLog::Appended outcome, Time began, OnStored then) {
  if (outcome == EventLog::Appended::fenced) {
    log::warning("another server has taken a table", {{"table", table_.id()}});
    fail("the table has moved to another server");
    then(std::unexpected(*failure_));
    busy_ = false;
    return run();
  }

  const auto stored = table_.events().subspan(std::exchange(committed_, table_.seq()));
  const bool only_resumed = std::holds_alternative<event::Resumed>(stored.front().body);
  held_ = true;
  owner_.on_committed(table_, stored);
  then({});
  busy_ = false;
  // A slow commit of `resumed` itself is covered by the grace that it gives.
  if (now() - began > (only_resumed ? resume_grace : outage_time)) note_outage(began);
  run();
}

}  // namespace sixfold::server
