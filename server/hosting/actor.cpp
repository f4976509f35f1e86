#include "server/hosting/actor.hpp"

#include "engine-core/table/decide.hpp"
#include "engine-core/table/timing.hpp"
#include "server/hosting/summary.hpp"
#include "server/runtime/log.hpp"

namespace sixfold::server {
namespace {

/// Empty for an event that is no milestone in a table's life.
std::string_view milestone_of(const EventBody& body) {
  if (std::holds_alternative<event::Created>(body)) return "created";
  if (std::holds_alternative<event::Started>(body)) return "started";
  if (std::holds_alternative<event::Finished>(body)) return "finished";
  return std::holds_alternative<event::Closed>(body) ? "closed" : "";
}

void count_milestones(Metrics& metrics, const Table& table, std::span<const Event> events) {
  for (const Event& event : events) {
    const std::string_view milestone = milestone_of(event.body);
    if (milestone.empty()) continue;
    metrics.count("tables_total", {milestone});
    log::info("a table has changed",
              {{"table", table.id()}, {"change", milestone}, {"rules", table.settings().rules}});
    const auto* closed = std::get_if<event::Closed>(&event.body);
    if (closed != nullptr && closed->reason == CloseReason::expired) {
      metrics.count("expired_total", {"tables"});
    }
  }
}

}  // namespace

Actor::Actor(TableId id, Loop& loop, EventLog& log, Metrics& metrics, Owner& owner)
    : log_(log), metrics_(metrics), owner_(owner), alarm_(loop), table_(std::move(id)) {}

void Actor::restore(StoredTable stored) {
  epoch_ = stored.epoch;
  note_outage(stored.idle_since);
  table_ = std::move(stored.table);
  committed_ = table_.seq();
  encoder_ = eventlog::LogEncoder(stored.chunked);
  if (stored.damage) on_damaged(*stored.damage);
  if (!failure_ && table_.live()) {
    held_ = true;
    metrics_.count("tables_taken_total");
    log::debug("took a table", {{"table", table_.id()}, {"epoch", std::to_string(epoch_)}});
    owner_.on_committed(table_, table_.events());
  }
  loading_ = false;
  owner_.schedule(*this);
}

void Actor::assume_new() {
  assumed_new_ = true;
  loading_ = false;
  owner_.schedule(*this);
}

void Actor::abandon(Error why) {
  if (!failure_) failure_ = std::move(why);
  wake();
}

void Actor::submit(TableRequest&& request) {
  if (!request.admit(mailbox_.size(), metrics_)) return;
  mailbox_.push_back(std::move(request));
  wake();
}

void Actor::set_available(bool available, Time last_up) {
  paused_ = !available;
  if (paused_) note_outage(last_up);
  wake();
}

void Actor::excuse(Time since) {
  note_outage(since);
  wake();
}

void Actor::run() {
  while (!loading_ && !committing_) {
    try {
      if (active() && outage_since_) {
        resume(table_, *std::exchange(outage_since_, std::nullopt), now());
        commit();
      } else if (!mailbox_.empty() && (failure_ || (active() && !in_doubt()))) {
        serve_next();
      } else if (std::exchange(alarm_rang_, false) && mailbox_.empty() && active() && !in_doubt()) {
        // Only with no request waiting, since any command first lets happen what is due.
        advance(table_, now());
        commit();
      } else {
        set_alarm();
        idle_ = true;
        if (done()) owner_.on_done(table_.id());
        return;
      }
    } catch (const std::exception& error) {
      on_damaged(error.what());
    }
  }
}

// The request stays in the mailbox until it has an answer, so that it outlasts a failed commit.
void Actor::serve_next() {
  if (failure_) return answer(std::unexpected(*failure_));
  const TableRequest& next = mailbox_.front();
  if (!next.command) {
    if (table_.exists()) return answer(0);
    return answer(refuse(ErrorCode::no_such_table, "there is no such table"));
  }
  Result<Seq> result = execute(table_, *next.command, now());
  if (commit()) {
    result_ = std::move(result);
  } else if (assumed_new_) {
    reload();
  } else {
    answer(std::move(result));
  }
}

void Actor::answer(Result<Seq> result) {
  TableRequests answered;
  answered.splice(answered.end(), mailbox_, mailbox_.begin());
  TableRequest& request = answered.front();
  if (request.command) return request.executed(std::move(result));
  request.read(result.transform([this](Seq /*seq*/) -> const Table* { return &table_; }));
}

bool Actor::commit() {
  if (table_.seq() == committed_) return false;
  const auto events = table_.events().subspan(committed_);
  Append more{table_.id(), epoch_, encoder_.encode(table_, committed_)};
  if (changes_summary(events)) {
    more.listing = {table_.status(), table_.started(), events.back().at,
                    table_.live() ? summary_of(table_).text : ""};
    if (committed_ == 0)
      more.listing->origin = std::get<command::Create>(mailbox_.front().command->body).origin;
  }
  log_.append(std::move(more), [this](EventLog::Appended outcome) { on_appended(outcome); });
  committing_ = true;
  return true;
}

void Actor::on_appended(EventLog::Appended outcome) {
  try {
    if (outcome == EventLog::Appended::committed) tell_committed();
    if (outcome == EventLog::Appended::fenced) on_fenced();
  } catch (const std::exception& error) {
    on_damaged(error.what());
  }
  if (outcome == EventLog::Appended::refused) {
    refused_ = true;
    failure_ = {
        ErrorCode::unavailable,
        "this table has stopped, because the server cannot store it; the server's log says why"};
  }
  result_.reset();
  committing_ = false;
  run();
}

void Actor::tell_committed() {
  const auto events = table_.events().subspan(std::exchange(committed_, table_.seq()));
  held_ = true;
  assumed_new_ = false;
  excuse_commit(events);
  count_milestones(metrics_, table_, events);
  owner_.on_committed(table_, events);
  if (!result_) return;
  if (const TableRequest& request = mailbox_.front();
      *result_ && std::holds_alternative<command::Act>(request.command->body)) {
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - request.arrived;
    metrics_.count("moves_total");
    metrics_.observe("move_seconds", took.count());
  }
  answer(*std::move(result_));
}

void Actor::excuse_commit(std::span<const Event> events) {
  const bool only_resumed = std::holds_alternative<event::Resumed>(events.front().body);
  const Time began = events.back().at;
  const Millis took = now() - began;
  // A slow commit of `resumed` itself is covered by the grace that it gives.
  if (outage_since_ || took > (only_resumed ? resume_grace : outage_time)) note_outage(began);
  // Within a turn, `resumed` gives an outage back, and it must not be given twice.
  if (!outage_since_ || table_.running_since() >= began) table_.excuse(took);
}

void Actor::note_outage(Time since) {
  outage_since_ = std::min(since, outage_since_.value_or(since));
}

// An outage takes a moment to notice, and no flag may fall in that moment.
bool Actor::in_doubt() const {
  const auto deadline = next_deadline(table_);
  const Time last_up = log_.last_up();
  return deadline &&
         (now() - last_up > EventLog::silence_time || (last_up < *deadline && *deadline <= now()));
}

void Actor::wake() {
  if (std::exchange(idle_, false)) owner_.schedule(*this);
}

void Actor::set_alarm() {
  const auto deadline = active() ? next_deadline(table_) : std::nullopt;
  if (!deadline) return;
  constexpr Millis recheck_time = 20;
  const Time soonest = now() + recheck_time;
  const Time wanted = mailbox_.empty() ? std::max(*deadline, soonest) : soonest;
  // An alarm that is too early does no harm, and costs less than setting one for each move.
  if (alarm_time_ && *alarm_time_ <= wanted) return;
  alarm_time_ = wanted;
  alarm_.start(wanted - now(), [this] {
    alarm_time_.reset();
    alarm_rang_ = true;
    wake();
  });
}

void Actor::reload() {
  table_ = Table(table_.id());
  assumed_new_ = false;
  loading_ = true;
  owner_.reload(table_.id());
}

void Actor::on_fenced() {
  if (committed_ == 0) return reload();
  log::warning("another server has taken a table, or the database has lost its last events",
               {{"table", table_.id()}});
  failure_ = table_moved();
}

// A damaged log, or a fault of ours. It stops this table, which is loaded afresh when asked for.
void Actor::on_damaged(std::string_view cause) {
  log::error("a table cannot go on", {{"table", table_.id()}, {"cause", cause}});
  damaged_ = true;
  failure_ = {ErrorCode::unavailable, "this table cannot go on; the server's log says why"};
}

}  // namespace sixfold::server
