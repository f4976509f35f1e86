#include "server/hosting/attendance.hpp"

#include <algorithm>

#include "engine-core/table/timing.hpp"

namespace sixfold::server {

Attendees Attendance::Room::attendees(const TableId& id) const {
  Attendees present{id};
  for (const Player& player : players) {
    if (watchers.contains(player.account.id)) present.players.insert(player.account.id);
  }
  present.spectators = watchers.size() - present.players.size();
  return present;
}

bool Attendance::Room::has(const std::string& account_id) const {
  return watchers.contains(account_id) || std::ranges::any_of(elsewhere, [&](const auto& each) {
           return each.second.players.contains(account_id);
         });
}

Attendance::Attendance(Loop& loop, Relay& relay, Directory& directory, OnCount on_count)
    : loop_(loop),
      relay_(relay),
      directory_(directory),
      on_count_(std::move(on_count)),
      reconnections_(loop, directory) {
  relay.on<Attendees>(std::bind_front(&Attendance::on_attendees, this));
  relay.on_link(std::bind_front(&Attendance::on_link, this));
}

void Attendance::arrive(const Table& table, const std::string& account_id) {
  Room& room = look_at(table);
  ++room.watchers[account_id];
  reconnections_.on_arrival(table.id(), account_id);
  room.count_is_due = true;
  report(table.id(), room, false);
}

void Attendance::depart(const TableId& id, const std::string& account_id) {
  Room& room = rooms_.at(id);
  if (--room.watchers.at(account_id) > 0) return;
  room.watchers.erase(account_id);
  room.count_is_due = true;
  settle_soon(id, room);
}

void Attendance::on_events(const Table& table, std::span<const Event> events) {
  if (events.size() == 1 && std::holds_alternative<event::Stepped>(events.front().body)) return;
  Room& room = look_at(table);
  room.count_is_due |= std::ranges::any_of(events, [](const Event& event) {
    return std::holds_alternative<event::Seated>(event.body) ||
           std::holds_alternative<event::Vacated>(event.body);
  });
  report(table.id(), room, false);
  if (events.size() < table.events().size()) return;
  // The table has been loaded, after a restart or from a node that has gone.
  for (const Player& player : room.players) undo_ready(table.id(), player);
  if (directory_.owns(table.id())) expect_players(table, room);
}

void Attendance::expect_players() {
  for (const auto& [id, room] : rooms_) {
    if (const Table* table = directory_.peek(id)) expect_players(*table, room);
  }
}

void Attendance::expect_players(const Table& table, const Room& room) {
  if (!table.settings().clock || table.settings().clock->days > 0) return;
  std::set<std::string> away;
  for (const Player& player : room.players) {
    if (player.here && !room.has(player.account.id)) away.insert(player.account.id);
  }
  reconnections_.expect(table.id(), std::move(away));
}

void Attendance::undo_ready(const TableId& id, const Player& player) {
  // A bot accepts a challenge once, and would never say it again.
  if (!player.ready || player.account.bot || !directory_.owns(id)) return;
  directory_.send(id, {.author = player.account, .body = command::SetReady{false}});
}

void Attendance::on_lost(const TableId& id) {
  if (const auto found = rooms_.find(id); found != rooms_.end()) settle_soon(id, found->second);
}

Attendance::Room& Attendance::room_for(const TableId& id) {
  auto found = rooms_.find(id);
  if (found == rooms_.end()) found = rooms_.emplace(id, Room{Timer(loop_)}).first;
  settle_soon(id, found->second);
  return found->second;
}

Attendance::Room& Attendance::look_at(const Table& table) {
  Room& room = room_for(table.id());
  room.players.clear();
  for (const Seat& seat : table.seats()) {
    if (seat.person() == nullptr) continue;
    const bool expected = needs_presence(table) && table.game().in_play(seat.side);
    room.players.push_back({*seat.person(), expected, seat.presence == Presence::here,
                            seat.ready && table.status() == Status::waiting});
  }
  return room;
}

void Attendance::settle_soon(const TableId& id, Room& room) {
  if (!room.settling.pending()) room.settling.start(settling_time, [this, id = id] { settle(id); });
}

void Attendance::settle(const TableId& id) {
  Room& room = rooms_.at(id);
  if (std::exchange(room.count_is_due, false)) {
    std::size_t spectators = room.attendees(id).spectators;
    for (const auto& [node, present] : room.elsewhere) spectators += present.spectators;
    on_count_(id, spectators);
  }
  report(id, room, true);
  // The next arrival or event at the table makes the room anew.
  const bool awaits = directory_.owns(id) && std::ranges::any_of(room.players, &Player::expected);
  if (room.watchers.empty() && room.elsewhere.empty() && !awaits) rooms_.erase(id);
}

void Attendance::report(const TableId& id, Room& room, bool settled) {
  Attendees current = room.attendees(id);
  const Attendees& told = room.published;
  if (settled ? current.players != told.players || current.spectators != told.spectators
              : !std::ranges::includes(told.players, current.players)) {
    room.published = std::move(current);
    relay_.broadcast(room.published);
  }
  if (!directory_.owns(id)) return;
  for (const Player& player : room.players) {
    const bool here = room.has(player.account.id);
    if (!player.expected || here == player.here || !(here || settled)) continue;
    if (!here && reconnections_.may_be_queuing(id, player.account.id)) {
      settle_soon(id, room);
    } else {
      directory_.send(id, {.author = player.account, .body = command::SetPresence{here}});
    }
  }
}

void Attendance::on_attendees(NodeId from, const Attendees& attendees) {
  const TableId& id = attendees.table;
  Room& room = room_for(id);
  const Attendees before = std::exchange(room.elsewhere[from], attendees);
  room.count_is_due |= before.spectators != attendees.spectators;
  for (const std::string& player : attendees.players) reconnections_.on_arrival(id, player);
  if (attendees.empty()) room.elsewhere.erase(from);
  report(id, room, false);
}

void Attendance::on_link(const Relay::LinkChange& change) {
  std::vector<TableId> cut_off;
  std::vector<std::pair<TableId, Player>> gone;
  for (auto& [id, room] : rooms_) {
    if (!change.gone && !room.published.empty()) relay_.send(change.node, room.published);
    const auto lost = room.elsewhere.extract(change.node);
    if (!lost) continue;
    room.count_is_due |= lost.mapped().spectators > 0;
    settle_soon(id, room);
    if (change.gone && !lost.mapped().players.empty()) {
      cut_off.push_back(id);
      reconnections_.expect(id, lost.mapped().players);
    }
    for (const Player& player : room.players) {
      if (change.gone && lost.mapped().players.contains(player.account.id))
        gone.emplace_back(id, player);
    }
  }
  // The table stood, but its players could not reach it, through no fault of theirs.
  for (const TableId& id : cut_off) directory_.excuse(id, change.last_heard);
  for (const auto& [id, player] : gone) undo_ready(id, player);
}

}  // namespace sixfold::server
