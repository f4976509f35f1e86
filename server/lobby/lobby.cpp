#include "server/lobby/lobby.hpp"

#include <algorithm>

namespace sixfold::server {
namespace {

std::vector<std::string> accounts_at(const TableSummary& table) {
  std::vector<std::string> ids{table.host.id};
  for (const Seat& seat : table.seats) {
    if (const Account* person = seat.person()) ids.push_back(person->id);
  }
  return ids;
}

/// Removes one value from a map of sets, and leaves no empty set behind.
void erase_from(auto& sets, const std::string& key, const auto& value) {
  const auto found = sets.find(key);
  if (found == sets.end()) return;
  found->second.erase(value);
  if (found->second.empty()) sets.erase(found);
}

}  // namespace

Lobby::Tables Lobby::tables_of(const Account& account) const {
  const auto found = by_account_.find(account.id);
  return found == by_account_.end() ? Tables{} : first_of(found->second);
}

Refusable<void> Lobby::reserve(const TableId& id, const Account& host) {
  if (tables_.contains(id)) return {};
  if (tables_.size() >= max_tables) {
    return refuse(RefusalCode::limit_reached, "the server has no room for another table");
  }
  auto& hosted = hosted_[host.id];
  if (hosted.size() >= max_tables_per_host && !hosted.contains(id)) {
    return refuse(RefusalCode::limit_reached, "you host " + std::to_string(hosted.size()) +
                                                  " tables already: finish or close one first");
  }
  hosted.insert(id);
  return {};
}

void Lobby::release(const TableId& id, const Account& host) {
  if (!tables_.contains(id)) erase_from(hosted_, host.id, id);
}

void Lobby::on_events(const Table& table, std::span<const Event> events) {
  const auto is_step = [](const Event& event) {
    return std::holds_alternative<event::Stepped>(event.body);
  };
  if (std::ranges::all_of(events, is_step)) return;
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
  hosted_[summary.host.id].insert(summary.id);
}

void Lobby::remove(const TableId& id) {
  const auto found = tables_.find(id);
  if (found == tables_.end()) return;
  const TableSummary* summary = &found->second;
  listed_.erase(summary);
  for (const auto& account : accounts_at(*summary)) erase_from(by_account_, account, summary);
  erase_from(hosted_, summary->host.id, id);
  tables_.erase(found);
}

}  // namespace sixfold::server
