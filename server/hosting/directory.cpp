#include "server/hosting/directory.hpp"

#include <algorithm>

namespace sixfold::server {
namespace {

constexpr Millis sweep_interval = 1000;

/// An actor's answers can add actors, which would upset a walk through the map itself.
std::vector<Actor*> all_of(boost::unordered_node_map<TableId, Actor>& actors) {
  std::vector<Actor*> all;
  all.reserve(actors.size());
  for (auto& [id, actor] : actors) all.push_back(&actor);
  return all;
}

}  // namespace

Directory::Directory(Loop& loop, EventLog& log, Relay& relay, Metrics& metrics)
    : loop_(loop),
      log_(log),
      metrics_(metrics),
      mirrors_(loop, relay, metrics, std::bind_front(&Directory::tell_followers, this),
               std::bind_front(&Directory::relocate, this)),
      sweeping_(loop) {
  sweep();
}

void Directory::add_follower(TableObserver& follower) {
  add_observer(follower);
  followers_.push_back(&follower);
}

void Directory::keep(const TableId& id, Keeper keeper, bool kept) {
  TableIds& own = kept_by_.at(std::to_underlying(keeper));
  if (kept) {
    own.insert(id);
    kept_.insert(id);
    return;
  }
  own.erase(id);
  const auto keeps = [&](const TableIds& ids) { return ids.contains(id); };
  if (std::ranges::none_of(kept_by_, keeps)) kept_.erase(id);
}

void Directory::adopt(StoredTable stored) {
  const TableId id = stored.table.id();
  if (const auto old = actors_.find(id); old != actors_.end()) {
    // One that is loading takes the table again. Any other has an old epoch, and `recover` follows.
    if (!old->second.loading()) old->second.abandon(table_moved());
    return;
  }
  Actor& added = add_actor(id);
  for (TableRequest& request : mirrors_.close(id)) added.submit(std::move(request));
  added.restore(std::move(stored));
}

void Directory::recover(std::span<const TableId> ids) {
  for (const TableId& id : ids) {
    if (!damaged_.contains(id) && pause_of(id) == nullptr) actor(id);
  }
}

std::vector<TableId> Directory::release(std::size_t count) {
  std::vector<TableId> ids;
  for (const bool kept : {false, true}) {
    for (const auto& [id, actor] : actors_) {
      if (ids.size() < count && actor.at_rest() && kept_.contains(id) == kept) ids.push_back(id);
    }
  }
  for (const TableId& id : ids) {
    actors_.erase(id);
    add_actor(id);
  }
  for (const TableId& id : ids) {
    for (TableObserver* observer : observers_) observer->on_released(id);
  }
  return ids;
}

void Directory::find_again(std::span<const TableId> ids) {
  for (const TableId& id : ids) {
    reload(id);
    relocate(id, {});
  }
}

void Directory::abandon_all() {
  for (Actor* actor : all_of(actors_)) actor->abandon(table_moved());
}

void Directory::set_available(bool available, Time last_up) {
  paused_since_ = available ? std::nullopt : std::optional(last_up);
  for (Actor* actor : all_of(actors_)) actor->set_available(available, last_up);
}

void Directory::excuse(const TableId& id, Time since) {
  if (owns(id)) actors_.at(id).excuse(since);
}

bool Directory::owns(const TableId& id) const {
  const auto found = actors_.find(id);
  return found != actors_.end() && found->second.driving();
}

std::size_t Directory::owned() const {
  return std::ranges::count_if(actors_, [](const auto& each) { return each.second.driving(); });
}

Awaitable<Seq> Directory::execute(TableId id, Command command, From from) {
  return suspend<Seq>(
      [this, id = std::move(id), command = std::move(command), from](auto done) mutable {
        submit(id, {.command = std::move(command),
                    .executed = std::move(done),
                    .relayed = from != From::here});
      });
}

void Directory::execute(const TableId& id, Command&& command, Completion<Seq> done) {
  submit(id, {.command = std::move(command), .executed = std::move(done)});
}

void Directory::send(const TableId& id, Command command) {
  execute(id, std::move(command), [](const auto& /*result*/) {});
}

Awaitable<const Table*> Directory::read(TableId id, From from) {
  return suspend<const Table*>([this, id = std::move(id), from](auto done) {
    submit(id, {.read = std::move(done), .relayed = from != From::here});
  });
}

const Directory::Stop* Directory::pause_of(const TableId& id) const {
  const auto found = stops_.find(id);
  return found != stops_.end() && now() < found->second.until ? &found->second : nullptr;
}

void Directory::submit(const TableId& id, TableRequest&& request) {
  if (const Stop* stop = pause_of(id)) return request.refuse(stop->error);
  // If another node and a mirror disagree about where the table is, the database settles it.
  if (!request.relayed && mirrors_.contains(id)) return mirrors_.submit(id, std::move(request));
  const bool creates =
      request.command && std::holds_alternative<command::Create>(request.command->body);
  if (!creates || paused_since_ || holds(id)) return actor(id).submit(std::move(request));
  Actor& added = add_actor(id);
  added.submit(std::move(request));
  added.assume_new();
}

void Directory::on_committed(const Table& table, std::span<const Event> events) {
  for (TableObserver* observer : observers_) observer->on_events(table, events);
}

void Directory::tell_followers(const Table& table, std::span<const Event> events) {
  for (TableObserver* follower : followers_) follower->on_events(table, events);
}

void Directory::on_done(const TableId& id) {
  loop_.post([this, id] {
    const auto found = actors_.find(id);
    if (found == actors_.end() || !found->second.done()) return;
    const bool lost = found->second.lost();
    if (found->second.damaged()) damaged_.insert(id);
    if (const auto fault = found->second.own_fault()) {
      Stop& stop = stops_.try_emplace(id, *fault).first->second;
      metrics_.count("tables_stopped_total");
      stop.error = *fault;
      stop.until = now() + stop.pauses.next();
    }
    actors_.erase(found);
    if (!lost) return;
    if (pause_of(id) == nullptr) metrics_.count("tables_lost_total");
    for (TableObserver* observer : observers_) observer->on_lost(id);
  });
}

// One after another and not nested, or a caller that visits many tables would exhaust the stack.
void Directory::schedule(Actor& actor) {
  runnable_.push_back(&actor);
  if (runnable_.size() > 1) return;
  for (; !runnable_.empty(); runnable_.pop_front()) runnable_.front()->run();
}

Actor& Directory::add_actor(const TableId& id) {
  Actor::Owner& owner = *this;
  Actor& added = actors_.try_emplace(id, id, loop_, log_, metrics_, owner).first->second;
  if (paused_since_) added.set_available(false, *paused_since_);
  return added;
}

Actor& Directory::actor(const TableId& id) {
  if (const auto found = actors_.find(id); found != actors_.end()) return found->second;
  Actor& added = add_actor(id);
  reload(id);
  for (TableRequest& request : mirrors_.close(id)) added.submit(std::move(request));
  return added;
}

Awaitable<> Directory::load(TableId id) {
  auto stored = co_await log_.take(id);
  Actor& actor = actors_.at(id);
  if (!stored) actor.abandon(stored.error());
  if (actor.failed()) {
    actor.restore({Table(id)});
  } else if (stored->holder) {
    mirror(*std::move(stored));
  } else {
    actor.restore(*std::move(stored));
  }
  co_return Result<void>();
}

void Directory::mirror(StoredTable stored) {
  const TableId id = stored.table.id();
  TableRequests requests = actors_.extract(id).mapped().take_requests();
  const auto opened = mirrors_.open(std::move(stored));
  if (!opened) damaged_.insert(id);
  TableRequests refused;
  for (TableRequest& request : requests) {
    if (opened && !request.relayed) {
      mirrors_.submit(id, std::move(request));
    } else {
      refused.push_back(std::move(request));
    }
  }
  for (TableRequest& request : refused) request.refuse(opened ? table_moved() : opened.error());
}

void Directory::relocate(const TableId& id, TableRequests requests) {
  if (kept_.contains(id)) spawn(loop_, refresh(id));
  for (TableRequest& request : requests) submit(id, std::move(request));
}

Awaitable<> Directory::refresh(TableId id) {
  CO_TRY_ASSIGN(const Table* table, co_await read(std::move(id)));
  tell_followers(*table, table->events());
  co_return Result<void>();
}

void Directory::sweep() {
  sweeping_.start(sweep_interval, [this] { sweep(); });
  mirrors_.close_idle(kept_);
  erase_if(stops_,
           [](const auto& each) { return now() > each.second.until + Stop::longest_pause; });
  std::vector<TableId> missing;
  std::ranges::copy_if(kept_, std::back_inserter(missing),
                       [&](const TableId& id) { return !holds(id) && !damaged_.contains(id); });
  for (const TableId& id : missing) spawn(loop_, refresh(id));
}

}  // namespace sixfold::server
