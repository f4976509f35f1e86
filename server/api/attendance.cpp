#include "server/api/attendance.hpp"

#include <algorithm>

#include "server/tables/timing.hpp"

namespace sixfold::server {

void Attendance::arrive(const Table& table, const std::string& account_id) {
  Room& room = look_at(table);
  ++room.sockets[account_id];
  room.count_is_due = true;
  report(table.id(), room, false);
}

void Attendance::depart(const TableId& id, const std::string& account_id) {
  Room& room = rooms_.at(id);
  if (--room.sockets.at(account_id) > 0) return;
  room.sockets.erase(account_id);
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
}

void Attendance::on_lost(const TableId& id) {
  const auto found = rooms_.find(id);
  if (found == rooms_.end()) return;
  found->second.players.clear();
  settle_soon(id, found->second);
}

Attendance::Room& Attendance::look_at(const Table& table) {
  if (!rooms_.contains(table.id())) rooms_.emplace(table.id(), Room{Timer(loop_)});
  Room& room = rooms_.at(table.id());
  room.players.clear();
  for (const Seat& seat : table.seats()) {
    if (seat.person() == nullptr) continue;
    const bool expected = needs_presence(table) && table.game().in_play(seat.side);
    room.players.push_back({*seat.person(), expected, seat.presence == Presence::here});
  }
  settle_soon(table.id(), room);
  return room;
}

void Attendance::settle_soon(const TableId& id, Room& room) {
  if (!room.settling.pending()) room.settling.start(settling_time, [this, id = id] { settle(id); });
}

void Attendance::settle(const TableId& id) {
  Room& room = rooms_.at(id);
  if (std::exchange(room.count_is_due, false)) {
    const auto playing = std::ranges::count_if(
        room.players, [&](const Player& each) { return room.sockets.contains(each.account.id); });
    on_count_(id, room.sockets.size() - playing);
  }
  report(id, room, true);
  // The next arrival or event at the table makes the room anew.
  if (room.sockets.empty()) rooms_.erase(id);
}

void Attendance::report(const TableId& id, const Room& room, bool absences_too) {
  for (const Player& player : room.players) {
    const bool here = room.sockets.contains(player.account.id);
    if (!player.expected || here == player.here || !(here || absences_too)) continue;
    directory_.execute(id, {.author = player.account, .body = command::SetPresence{here}},
                       [](const auto& /*result*/) {});
  }
}

}  // namespace sixfold::server
