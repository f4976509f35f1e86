#include "server/hosting/audience.hpp"

#include <boost/container/small_vector.hpp>

#include "engine-core/table/event_json.hpp"
#include "server/hosting/summary.hpp"

namespace sixfold::server {
namespace {

constexpr std::string_view watched_table = "table";

std::map<std::string, Account> named_if_over(const Table& table) {
  std::map<std::string, Account> named;
  if (table.live()) return named;
  named[table.settings().host.id] = table.settings().host;
  for (const Seat& seat : table.seats()) {
    const Account* person = seat.holder();
    if (person != nullptr) named[person->id] = *person;
  }
  return named;
}

}  // namespace

Audience::Audience(Loop& loop, Relay& relay, Directory& directory)
    : loop_(loop),
      relay_(relay),
      directory_(directory),
      attendance_(loop, relay, directory, [this](const TableId& id, std::size_t count) {
        tell(id, News(WatcherCount{id, count}));
      }) {
  relay.on<RematchOffer>(
      [this](NodeId /*from*/, const RematchOffer& offer) { tell(offer.table, News(offer)); });
}

Result<void> Audience::watch(const Subscriber& subscriber, const Account& account,
                             const Table& table, Seq after) {
  const TableId& id = table.id();
  tell_events(table);  // Those who watch already hear first what they have missed.
  if (!subscriber.holds(watched_table, id)) {
    if (subscriber.count(watched_table) >= max_tables_per_subscriber) {
      return refuse(ErrorCode::limit_reached, "this socket watches too many tables");
    }
    directory_.keep(id, Directory::Keeper::audience, table.live());
    Room& room = rooms_[id];
    room.told = table.seq();
    room.named.merge(named_if_over(table));
    Watchers& group = table.seat_of(account) != nullptr ? room.players : room.spectators;
    group.try_emplace(++arrivals_, subscriber, account);
    attendance_.arrive(table, account.id);
    subscriber.hold(
        watched_table, id,
        {lifetime_, std::bind_front(&Audience::leave, this, id, arrivals_, account.id)});
  }

  if (!subscriber.attached()) return {};

  const bool seated = table.seat_of(account) != nullptr;
  Room& room = rooms_.at(id);
  if (!seated && !room.delay && holds_back(table, now())) {
    room.delay = std::make_shared<Delay>(DelayedTable(table, now()), Timer(loop_));
    room.delay->release.start(0, [this, id] { release_delayed(id); });
  }
  const Table& shown = seated ? table : spectators_view(table);
  // A client that is ahead has seen a history that a restored backup lacks: it starts again.
  const auto missed = shown.events().subspan(after > shown.seq() ? 0 : after);
  subscriber.tell(News(TableUpdate{shown, missed, true, &shown == &table ? 0 : delay_of(table)}));
  return {};
}

const Table& Audience::spectators_view(const Table& table) const {
  if (delay_of(table) == 0) return table;
  const auto room = rooms_.find(table.id());
  return room != rooms_.end() && room->second.delay ? room->second.delay->view.table() : table;
}

void Audience::unwatch(const Subscriber& subscriber, const TableId& id) {
  subscriber.release(watched_table, id);
}

void Audience::leave(const TableId& id, std::uint64_t arrival, const std::string& account_id) {
  attendance_.depart(id, account_id);
  Room& room = rooms_.at(id);
  room.players.erase(arrival);
  room.spectators.erase(arrival);
  if (!room.players.empty() || !room.spectators.empty()) return;
  directory_.keep(id, Directory::Keeper::audience, false);
  rooms_.erase(id);
}

void Audience::offer_rematch(const RematchOffer& offer) {
  relay_.broadcast(offer);
  tell(offer.table, News(offer));
}

void Audience::change_account(const std::string& was, const Account& account) {
  std::vector<TableId> changed;
  for (auto& [id, room] : rooms_) {
    const auto known = room.named.find(was);
    if (known == room.named.end() || known->second == account) continue;
    // A game between a guest and the member that it has logged in as stays as it is.
    if (was != account.id && !account.guest && room.named.contains(account.id)) continue;
    room.named.erase(known);
    room.named[account.id] = account;
    changed.push_back(id);
  }
  for (const TableId& id : changed) tell(id, News(TableAccountChange{id, was, account}));
}

void Audience::on_events(const Table& table, std::span<const Event> events) {
  tell_events(table);
  attendance_.on_events(table, events);
}

void Audience::on_lost(const TableId& id) {
  attendance_.on_lost(id);
  tell(id, News(TableLost{id}));
}

void Audience::tell_events(const Table& table) {
  const auto found = rooms_.find(table.id());
  if (found == rooms_.end() || found->second.told >= table.seq()) return;
  Room& room = found->second;
  const auto events = table.events().subspan(std::exchange(room.told, table.seq()));
  if (changes_summary(events)) {
    room.named = named_if_over(table);
    directory_.keep(table.id(), Directory::Keeper::audience, table.live());
    std::erase_if(room.spectators, [&](const auto& each) {
      return table.seat_of(each.second.account) != nullptr && room.players.insert(each).second;
    });
  }
  const TableUpdate update{table, events};
  if (!room.delay) return tell(table.id(), News(update));
  room.delay->view.follow(table);
  if (!room.delay->release.pending()) {
    room.delay->release.start(0, [this, id = table.id()] { release_delayed(id); });
  }
  tell(table.id(), &Room::players, News(update));
}

void Audience::release_delayed(const TableId& id) {
  // The room may close as its spectators hear.
  const std::shared_ptr<Delay> delay = rooms_.at(id).delay;
  const auto events = delay->view.release(now());
  if (const auto next = delay->view.next_release()) {
    delay->release.start(*next - now(), [this, id] { release_delayed(id); });
  }
  if (events.empty()) return;
  const Table& shown = delay->view.table();
  tell(id, &Room::spectators,
       News(TableUpdate{.table = shown, .events = events, .delay = delay_of(shown)}));
  on_delayed_(shown);
}

void Audience::tell(const TableId& id, const News& news) {
  tell(id, &Room::players, news);
  tell(id, &Room::spectators, news);
}

void Audience::tell(const TableId& id, Watchers Room::* group, const News& news) {
  const auto room = rooms_.find(id);
  if (room == rooms_.end()) return;
  // A copy, since a subscriber may leave as it hears.
  boost::container::small_vector<Subscriber, side_field.most> all;
  all.reserve((room->second.*group).size());
  for (const auto& [arrival, watcher] : room->second.*group) all.push_back(watcher.subscriber);
  for (const Subscriber& subscriber : all) subscriber.tell(news);
}

}  // namespace sixfold::server
