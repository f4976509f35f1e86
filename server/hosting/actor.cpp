#include "server/hosting/actor.hpp"

#include "engine-core/table/decide.hpp"
#include "engine-core/table/timing.hpp"
#include "server/hosting/summary.hpp"
#include "server/hosting/tally.hpp"
#include "server/runtime/log.hpp"

namespace sixfold::server {

Actor::Actor(TableId id, Loop& loop, EventLog& log, Metrics& metrics, Owner& owner)
    : log_(log), metrics_(metrics), owner_(owner), alarm_(loop), table_(std::move(id)) {}

void Actor::restore(const StoredTable& stored) {
  epoch_ = stored.epoch;
  note_outage(stored.idle_since);
  change([&] {
    for (const auto& event : stored.events) table_.apply(from_stored(event));
    committed_ = table_.seq();
  });
  if (!failure_ && table_.live()) {
    held_ = true;
    metrics_.count(Metrics::Counter::tables_taken);
    log::debug("took a table", {{"table", table_.id()}, {"epoch", std::to_string(epoch_)}});
    owner_.on_committed(table_, table_.events());
  }
  loading_ = false;
  run();
}

void Actor::abandon(Error why) {
  if (!failure_) failure_ = std::move(why);
  run();
}

void Actor::submit(TableRequest request) {
  if (!request.fits_behind(mailbox_.size())) {
    metrics_.count(Metrics::Counter::overflows, {"mailbox"});
    return request.refuse({ErrorCode::unavailable, "this table is too busy"});
  }
  mailbox_.push_back(std::move(request));
  run();
}

void Actor::set_available(bool available, Time last_up) {
  paused_ = !available;
  if (paused_) note_outage(last_up);
  run();
}

void Actor::excuse(Time since) {
  note_outage(since);
  run();
}

void Actor::note_outage(Time since) {
  outage_since_ = std::min(since, outage_since_.value_or(since));
}

bool Actor::done() const {
  return !loading_ && !storing_ && mailbox_.empty() && (failure_ || !table_.live());
}

void Actor::run() {
  if (std::exchange(running_, true)) return;
  if (can_work() && !failure_ && outage_since_) {
    change([&] { resume(table_, *std::exchange(outage_since_, std::nullopt), now()); });
  }
  while (can_work() && !mailbox_.empty() && !in_doubt()) {
    TableRequest request = std::move(mailbox_.front());
    mailbox_.pop_front();
    serve(std::move(request));
  }
  running_ = false;
  set_timer();
  if (done()) owner_.on_done(table_.id());
}

void Actor::serve(TableRequest request) {
  Result<Seq> result;
  if (request.command && !failure_) {
    change([&] { result = execute(table_, *request.command, now()); });
  }
  if (failure_) return request.refuse(*failure_);
  if (storing_) {
    current_ = {std::move(request), std::move(result)};
  } else if (request.command) {
    request.executed(std::move(result));
  } else if (table_.exists()) {
    request.read(&table_);
  } else {
    request.refuse({ErrorCode::no_such_table, "there is no such table"});
  }
}

// An outage takes a moment to notice, and no flag may fall in that moment.
bool Actor::in_doubt() const {
  const auto deadline = failure_ ? std::nullopt : next_deadline(table_);
  const Time last_up = log_.last_up();
  return deadline &&
         (now() - last_up > EventLog::silence_time || (last_up < *deadline && *deadline <= now()));
}

void Actor::set_timer() {
  const auto deadline = can_work() && !failure_ ? next_deadline(table_) : std::nullopt;
  if (!deadline) return;
  constexpr Millis recheck_time = 20;
  const Time soonest = now() + recheck_time;
  const Time wanted = mailbox_.empty() ? std::max(*deadline, soonest) : soonest;
  // An alarm that is too early does no harm, and costs less than setting one for each move.
  if (alarm_.pending() && alarm_time_ <= wanted) return;
  alarm_time_ = wanted;
  alarm_.start(wanted - now(), [this] {
    // Waiting work comes first: it lets happen what is due.
    if (can_work() && !failure_ && mailbox_.empty() && !in_doubt()) {
      change([&] { advance(table_, now()); });
    }
    run();
  });
}

void Actor::fail(std::string message) {
  failure_ = Error{ErrorCode::unavailable, std::move(message)};
}

void Actor::change(const std::function<void()>& add_events) {
  try {
    add_events();
  } catch (const std::exception& error) {
    // A damaged log, or a fault of ours. It stops this table, which is loaded afresh when asked
    // for.
    log::error("a table cannot go on", {{"table", table_.id()}, {"cause", error.what()}});
    damaged_ = true;
    return fail("this table cannot go on; the server's log says why");
  }
  if (table_.seq() == committed_) return;

  const auto events = table_.events().subspan(committed_);
  StoredTable more{table_.id(), epoch_};
  for (const Event& event : events) more.events.push_back(to_stored(event));
  if (changes_summary(events)) more.summary = table_.live() ? summary_of(table_).text : "";
  storing_ = true;
  log_.append(std::move(more), name(table_.status()), [this](auto outcome) {
    if (outcome == EventLog::Appended::committed) return on_committed();
    if (auto current = std::exchange(current_, std::nullopt)) {
      mailbox_.push_front(std::move(current->request));
    }
    storing_ = false;
    if (outcome == EventLog::Appended::fenced) return on_fenced();
    on_refused();
  });
}

void Actor::on_committed() {
  const auto stored = table_.events().subspan(std::exchange(committed_, table_.seq()));
  const bool only_resumed = std::holds_alternative<event::Resumed>(stored.front().body);
  const Time began = stored.back().at;
  const Millis took = now() - began;
  // A slow commit of `resumed` itself is covered by the grace that it gives.
  if (outage_since_ || took > (only_resumed ? resume_grace : outage_time)) note_outage(began);
  // Within a turn, `resumed` gives an outage back, and it must not be given twice.
  if (!outage_since_ || table_.running_since() >= began) table_.excuse(took);
  held_ = true;
  tally(metrics_, table_, stored, current_ && current_->result ? &current_->request : nullptr);
  owner_.on_committed(table_, stored);
  if (auto current = std::exchange(current_, std::nullopt)) {
    current->request.executed(std::move(current->result));
  }
  storing_ = false;
  run();
}

void Actor::on_fenced() {
  if (committed_ == 0) {
    table_ = Table(table_.id());
    loading_ = true;
    return owner_.on_forestalled(table_.id());
  }
  log::warning("another server has taken a table, or the database has lost its last events",
               {{"table", table_.id()}});
  fail("the table has moved to another server");
  run();
}

void Actor::on_refused() {
  refused_ = true;
  fail("this table has stopped, because the server cannot store it; the server's log says why");
  run();
}

}  // namespace sixfold::server
