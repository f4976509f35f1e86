#include "server/lobby/lobby.hpp"

#include <algorithm>
#include <utility>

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
  if (share.tables > 0 && std::cmp_greater(taken_.tables + share.tables, max_tables_)) {
    return refuse(RefusalCode::limit_reached, "the server has no room for another table");
  }
  if (held.tables + share.tables > max_tables_per_host)
    return refuse_past(max_tables_per_host, "tables");
  if (held.ai_seats + share.ai_seats > max_ai_seats_per_host)
    return refuse_past(max_ai_seats_per_host, "AI seats");
  if (share.ai_tables > 0 && taken_.ai_tables >= max_ai_tables_) {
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
  taken_.tables += share.tables * times;
  taken_.ai_tables += share.ai_tables * times;
  if (held.tables == 0 && held.ai_seats == 0) shares_.erase(host_id);
}

std::vector<TableId> Lobby::ids() const {
  std::vector<TableId> all;
  all.reserve(tables_.size());
  for (const auto& [id, table] : tables_) all.push_back(id);
  return all;
}

void Lobby::on_events(const Table& table, std::span<const Event> events) {
  if (!changes_summary(events)) return;
  replace(table.id(), table.live() ? std::optional(summary_of(table)) : std::nullopt);
}

void Lobby::put(TableSummary summary) {
  const TableId id = summary.id;
  replace(id, std::move(summary));
}

void Lobby::replace(const TableId& id, std::optional<TableSummary> summary) {
  const auto known = tables_.find(id);
  if (known != tables_.end() && summary && known->second.text == summary->text) {
    known->second.seq = summary->seq;
    return;
  }
  std::set<std::string> concerned;
  bool listed = false;
  for (const TableSummary* each : {find(id), summary ? &std::as_const(*summary) : nullptr}) {
    if (each == nullptr) continue;
    concerned.insert_range(accounts_at(*each));
    listed = each->listed;
  }
  remove(id);
  if (summary) add(*std::move(summary));
  if (listed) on_change_();
  for (const std::string& account_id : concerned) {
    followers_.for_each(account_id, [&](const auto& on_change) { on_change(id); });
  }
}

Lobby::Tables Lobby::first_of(const Ordered& tables) {
  Tables first(std::min(tables.size(), max_shown));
  std::copy_n(tables.begin(), first.size(), first.begin());
  return first;
}

void Lobby::add(TableSummary table) {
  TableSummary& summary = tables_[table.id];
  summary = std::move(table);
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
