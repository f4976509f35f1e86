#include "server/hosting/attendance.hpp"

#include <algorithm>

#include <boost/json/value.hpp>

#include "engine-core/table/json_reading.hpp"
#include "engine-core/table/timing.hpp"

namespace sixfold::server {

namespace json = boost::json;

Attendance::Company Attendance::Room::company() const {
  Company company;
  for (const Player& player : players) {
    if (sockets.contains(player.account.id)) company.players.insert(player.account.id);
  }
  company.spectators = sockets.size() - company.players.size();
  return company;
}

bool Attendance::Room::has(const std::string& account_id) const {
  return sockets.contains(account_id) || std::ranges::any_of(elsewhere, [&](const auto& each) {
           return each.second.players.contains(account_id);
         });
}

Attendance::Attendance(Loop& loop, Relay& relay, Directory& directory, OnCount on_count)
    : loop_(loop), relay_(relay), directory_(directory), on_count_(std::move(on_count)) {
  relay.on("table.company", std::bind_front(&Attendance::on_company, this));
  relay.on_link(std::bind_front(&Attendance::on_link, this));
}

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
  if (events.size() < table.events().size()) return;
  // The table has been loaded, after a restart or from a node that has gone.
  for (const Player& player : room.players) undo_ready(table.id(), player);
}

void Attendance::undo_ready(const TableId& id, const Player& player) {
  // A bot accepts a challenge once, and would never say it again.
  if (!player.ready || player.account.bot || !directory_.owns(id)) return;
  directory_.execute(id, {.author = player.account, .body = command::SetReady{false}},
                     [](const auto& /*result*/) {});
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
    std::size_t spectators = room.company().spectators;
    for (const auto& [node, company] : room.elsewhere) spectators += company.spectators;
    on_count_(id, spectators);
  }
  report(id, room, true);
  // The next arrival or event at the table makes the room anew.
  const bool awaits = directory_.owns(id) && std::ranges::any_of(room.players, &Player::expected);
  if (room.sockets.empty() && room.elsewhere.empty() && !awaits) rooms_.erase(id);
}

void Attendance::report(const TableId& id, Room& room, bool settled) {
  Company company = room.company();
  if (settled ? company != room.published
              : !std::ranges::includes(room.published.players, company.players)) {
    room.published = std::move(company);
    if (!relay_.alone()) relay_.broadcast("table.company", message_of(id, room.published));
  }
  if (!directory_.owns(id)) return;
  for (const Player& player : room.players) {
    const bool here = room.has(player.account.id);
    if (!player.expected || here == player.here || !(here || settled)) continue;
    directory_.execute(id, {.author = player.account, .body = command::SetPresence{here}},
                       [](const auto& /*result*/) {});
  }
}

json::value Attendance::message_of(const TableId& id, const Company& company) {
  return json::object{
      {"table", id}, {"players", array_of(company.players)}, {"spectators", company.spectators}};
}

void Attendance::on_company(NodeId from, const json::value& message) {
  const TableId id = text_at(message, "table");
  const Company company{texts_at(message, "players"),
                        message.at("spectators").to_number<std::size_t>()};
  Room& room = room_for(id);
  const Company before = std::exchange(room.elsewhere[from], company);
  room.count_is_due |= before.spectators != company.spectators;
  if (company == Company{}) room.elsewhere.erase(from);
  report(id, room, false);
}

void Attendance::on_link(const Relay::LinkChange& change) {
  std::vector<TableId> cut_off;
  std::vector<std::pair<TableId, Player>> gone;
  for (auto& [id, room] : rooms_) {
    if (!change.gone && room.published != Company{}) {
      relay_.send(change.node, "table.company", message_of(id, room.published));
    }
    const auto lost = room.elsewhere.extract(change.node);
    if (!lost) continue;
    room.count_is_due |= lost.mapped().spectators > 0;
    settle_soon(id, room);
    if (change.gone && !lost.mapped().players.empty()) cut_off.push_back(id);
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
