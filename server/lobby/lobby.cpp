#include "server/lobby/lobby.hpp"

#include <algorithm>

namespace sixfold::server {
namespace {

std::vector<std::string> accounts_at(const TableSummary& table) {
  std::vector<std::string> ids{table.host.id};
  for (const Seat& seat : table.seats) {
    if (const Account* person = seat.person()) ids.push_back(person->id);
    if (seat.invited) ids.push_back(seat.invited->id);
  }
  return ids;
}

Lobby::Share share_of(const TableSummary& table) {
  const auto is_ai = [](const Seat& seat) { return seat.ai() != nullptr; };
  return {1, static_cast<int>(std::ranges::count_if(table.seats, is_ai)),
          ai_only(table.seats) ? 1 : 0};
}

}  // namespace

Lobby::Tables Lobby::tables_of(const Account& account) const {
  const auto found = by_account_.find(account.id);
  return found == by_account_.end() ? Tables{} : first_of(found->second);
}

std::optional<TableId> Lobby::table_held_by(const Account& account) const {
  const auto found = by_account_.find(account.id);
  if (found == by_account_.end()) return std::nullopt;
  const auto is_them = [&](const Account* person) {
    return person != nullptr && person->id == account.id;
  };
  for (const TableSummary* table : found->second) {
    if (is_them(&table->host) || std::ranges::any_of(table->seats, is_them, &Seat::person))
      return table->id;
  }
  return std::nullopt;
}

const TableSummary* Lobby::find(const TableId& id) const {
  const auto found = tables_.find(id);
  return found == tables_.end() ? nullptr : &found->second;
}

Refusable<void> Lobby::reserve(const std::string& host_id, Share share) {
  const auto found = shares_.find(host_id);
  const Share held = found == shares_.end() ? Share{} : found->second;
  const auto refuse_past = [](int limit, const std::string& what) {
    return refuse(RefusalCode::limit_reached, "one host can have " + std::to_string(limit) + " " +
                                                  what + ": finish or close a table first");
  };
  if (tables_.size() + share.tables > max_tables) {
    return refuse(RefusalCode::limit_reached, "the server has no room for another table");
  }
  if (held.tables + share.tables > max_tables_per_host)
    return refuse_past(max_tables_per_host, "tables");
  if (held.ai_seats + share.ai_seats > max_ai_seats_per_host)
    return refuse_past(max_ai_seats_per_host, "AI seats");
  if (share.ai_tables > 0 && ai_tables_ >= max_ai_tables_) {
    return refuse(RefusalCode::limit_reached,
                  "the server has no room for another game between AIs");
  }
  if (held.ai_tables + share.ai_tables > max_ai_tables_per_host) {
    return refuse_past(max_ai_tables_per_host, "games between AIs");
  }
  count(host_id, share, 1);
  return {};
}

void Lobby::count(const std::string& host_id, Share share, int times) {
  Share& held = shares_[host_id];
  held.tables += share.tables * times;
  held.ai_seats += share.ai_seats * times;
  held.ai_tables += share.ai_tables * times;
  ai_tables_ += share.ai_tables * times;
  if (held.tables == 0 && held.ai_seats == 0) shares_.erase(host_id);
}

void Lobby::on_events(const Table& table, std::span<const Event> /*events*/) {
  // Nothing that the lobby shows changes during a game.
  const auto known = tables_.find(table.id());
  if (table.status() == Status::playing && known != tables_.end() &&
      known->second.status == Status::playing) {
    return;
  }
  remove(table.id());
  if (table.live()) add(table);
  on_change_();
}

void Lobby::on_lost(const TableId& id) {
  if (!tables_.contains(id)) return;
  remove(id);
  on_change_();
}

Lobby::Tables Lobby::first_of(const Ordered& tables) {
  Tables first(std::min(tables.size(), max_shown));
  std::copy_n(tables.begin(), first.size(), first.begin());
  return first;
}

void Lobby::add(const Table& table) {
  const event::Created& settings = table.settings();
  TableSummary& summary = tables_[table.id()];
  summary = {.id = table.id(),
             .created_at = table.created_at(),
             .rules = settings.rules,
             .host = settings.host,
             .status = table.status(),
             .seats = {table.seats().begin(), table.seats().end()},
             .rounds = settings.rounds,
             .clock = settings.clock,
             .listed = settings.listed,
             .rated = settings.rated};
  if (summary.listed) listed_.insert(&summary);
  for (const auto& account : accounts_at(summary)) by_account_[account].insert(&summary);
  count(summary.host.id, share_of(summary), 1);
}

void Lobby::remove(const TableId& id) {
  const auto found = tables_.find(id);
  if (found == tables_.end()) return;
  const TableSummary* summary = &found->second;
  listed_.erase(summary);
  for (const auto& account : accounts_at(*summary)) {
    by_account_[account].erase(summary);
    if (by_account_[account].empty()) by_account_.erase(account);
  }
  count(summary->host.id, share_of(*summary), -1);
  tables_.erase(found);
}

}  // namespace sixfold::server
