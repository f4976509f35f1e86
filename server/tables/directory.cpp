#include "server/tables/directory.hpp"

namespace sixfold::server {

void Directory::restore(const StoredTable& stored, Time last_up) {
  Actor& added = add_actor(stored.id);
  added.set_available(false, last_up);
  added.restore(stored);
}

void Directory::set_available(bool available, Time last_up) {
  for (auto& [id, actor] : actors_) actor.set_available(available, last_up);
}

void Directory::execute(const TableId& id, Command command, OnExecuted done) {
  actor(id).execute(std::move(command), std::move(done));
}

void Directory::read(const TableId& id, OnRead done) { actor(id).read(std::move(done)); }

void Directory::on_committed(const Table& table, std::span<const Event> events) {
  for (TableObserver* observer : observers_) observer->on_events(table, events);
}

void Directory::on_done(const TableId& id) {
  loop_.post([this, id] {
    const auto found = actors_.find(id);
    if (found == actors_.end() || !found->second.done()) return;
    const bool lost = found->second.lost();
    actors_.erase(found);
    if (!lost) return;
    for (TableObserver* observer : observers_) observer->on_lost(id);
  });
}

Actor& Directory::add_actor(const TableId& id) {
  Actor::Owner& owner = *this;
  return actors_.try_emplace(id, id, loop_, log_, owner).first->second;
}

Actor& Directory::actor(const TableId& id) {
  if (const auto found = actors_.find(id); found != actors_.end()) return found->second;
  Actor& added = add_actor(id);
  added.load();
  return added;
}

}  // namespace sixfold::server
