#include "server/lobby/seek_pool.hpp"

#include "server/runtime/secrets.hpp"

namespace sixfold::server {

SeekPool::SeekPool(Loop& loop, Relay& relay, Metrics& metrics)
    : loop_(loop), relay_(relay), metrics_(metrics) {
  relay.on<AddSeek>(std::bind_front(&SeekPool::add, this));
  relay.on<RemoveSeek>(std::bind_front(&SeekPool::remove, this));
  relay.on_link(std::bind_front(&SeekPool::on_link, this));
}

void SeekPool::add(NodeId from, AddSeek added) {
  Seek& seek = added.seek;
  seek.since = now() - added.waited;
  const Entry replaced = std::exchange(entries_[seek.account.id], {from, added.number, seek.since});
  if (replaced.number != 0 && replaced.node != from) {
    relay_.send(replaced.node, EndSeek{seek.account.id, replaced.number});
  }
  matchmaker_.add(std::move(seek));
  match_soon();
}

void SeekPool::remove(NodeId from, const RemoveSeek& removed) {
  const auto found = entries_.find(removed.account_id);
  if (found == entries_.end()) return;
  const auto& [account_id, entry] = *found;
  if (removed.number && (entry.node != from || entry.number != removed.number)) return;
  matchmaker_.remove(account_id);
  relay_.send(entry.node, EndSeek{account_id, entry.number});
  entries_.erase(found);
}

void SeekPool::on_link(const Relay::LinkChange& change) {
  // Of two nodes that start together, the later may at first take itself for the leader.
  const bool outranked = change.node == relay_.leader();
  std::erase_if(entries_, [&](const auto& each) {
    const bool dropped = each.second.node == change.node || outranked;
    if (dropped) matchmaker_.remove(each.first);
    return dropped;
  });
}

void SeekPool::match_soon() {
  if (matching_.pending() || matchmaker_.empty()) return;
  matching_.start(matching_interval, [this] {
    for (auto& table : matchmaker_.match(now(), random_number())) {
      spawn(loop_, open(std::move(table)));
    }
    match_soon();
  });
}

Awaitable<> SeekPool::open(command::Create table) {
  constexpr double second = 1000;
  std::map<std::string, Entry> matched;
  for (const auto& [side, occupant] : table.seats) {
    const auto* person = std::get_if<Account>(&occupant);
    if (person == nullptr) continue;
    const Time since = (matched[person->id] = entries_.extract(person->id).mapped()).since;
    metrics_.observe("matchmaking_wait_seconds", static_cast<double>(now() - since) / second);
  }
  metrics_.count("matches_total");

  const Account host = std::get<Account>(table.seats.front().occupant);
  const OpenMatch match{random_text(table_id_length), {.author = host, .body = std::move(table)}};
  const auto opened = co_await relay_.ask(matched.at(host.id).node, match);
  const auto id = opened && opened->has_value() ? std::optional(match.table) : std::nullopt;
  for (const auto& [account_id, entry] : matched) {
    relay_.send(entry.node, EndSeek{account_id, entry.number, id});
  }
  co_return Result<void>();
}

}  // namespace sixfold::server
