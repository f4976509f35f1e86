#include "server/lobby/lobby.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

namespace sixfold::server {
namespace {

std::set<std::string> holders_of(const TableSummary& table) {
  std::set<std::string> ids{table.host.id};
  for (const Seat& seat : table.seats) {
    if (const Account* person = seat.person()) ids.insert(person->id);
  }
  return ids;
}

std::set<std::string> invitees_of(const TableSummary& table) {
  std::set<std::string> ids;
  for (const Seat& seat : table.seats) {
    if (seat.invited && seat.invited->id != table.host.id) ids.insert(seat.invited->id);
  }
  return ids;
}

Cursor by_age(const TableSummary& table) { return {0, table.created_at, table.id}; }

Holder holder_of(const TableSummary& table) { return {table.host.id, table.origin}; }

Share share_of(const TableSummary& table) {
  const auto is_ai = [](const Seat& seat) { return seat.ai() != nullptr; };
  return {1, static_cast<int>(std::ranges::count_if(table.seats, is_ai)),
          ai_only(table.seats) ? 1 : 0};
}

}  // namespace

Summaries Lobby::tables_of(const Account& account) const {
  const auto found = held_.find(account.id);
  if (found == held_.end()) return {};
  return {std::from_range, std::views::values(found->second)};
}

Page Lobby::invitations_of(const Account& account, const std::optional<Cursor>& after) const {
  const auto found = invited_.find(account.id);
  return found == invited_.end() ? Page{} : page_of(std::array{&found->second}, after);
}

Result<void> Lobby::may_join(const Account& account, const TableId& id) const {
  const auto held = held_.find(account.id);
  if (held == held_.end() || held->second.size() < max_tables_per_account) return {};
  const TableSummary* table = find(id);
  if (table != nullptr && held->second.contains(by_age(*table))) return {};
  return refuse(ErrorCode::limit_reached, "one player can be at " +
                                              std::to_string(max_tables_per_account) +
                                              " tables: finish or leave one first");
}

const TableSummary* Lobby::find(const TableId& id) const {
  const auto found = tables_.find(id);
  return found == tables_.end() ? nullptr : &found->second;
}

bool Lobby::set_origin(const TableId& id, const std::string& origin) {
  const auto found = tables_.find(id);
  if (found == tables_.end() || !found->second.origin.empty() || origin.empty()) return false;
  TableSummary& table = found->second;
  quotas_.remove(holder_of(table), share_of(table));
  table.origin = origin;
  quotas_.add(holder_of(table), share_of(table));
  return true;
}

std::vector<TableId> Lobby::ids() const { return {std::from_range, std::views::keys(tables_)}; }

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
  if (known != tables_.end() && summary) summary->origin = known->second.origin;
  std::set<std::string> concerned;
  bool listed = false;
  for (const TableSummary* each : {find(id), summary ? &std::as_const(*summary) : nullptr}) {
    if (each == nullptr) continue;
    concerned.merge(holders_of(*each));
    concerned.merge(invitees_of(*each));
    listed = each->listed;
  }
  remove(id);
  if (summary) add(*std::move(summary));
  if (listed) on_change_();
  for (const std::string& account_id : concerned) {
    followers_.for_each(account_id, [&](const auto& on_change) { on_change(id); });
  }
}

void Lobby::add(TableSummary table) {
  TableSummary& summary = tables_[table.id];
  summary = std::move(table);
  if (summary.listed) listed_.insert(summary);
  for (const auto& account : holders_of(summary)) held_[account][by_age(summary)] = &summary;
  for (const auto& account : invitees_of(summary)) invited_[account][by_age(summary)] = &summary;
  quotas_.add(holder_of(summary), share_of(summary));
}

void Lobby::remove(const TableId& id) {
  const auto found = tables_.find(id);
  if (found == tables_.end()) return;
  const TableSummary& summary = found->second;
  const auto forget = [&](ByAccount& lists, const std::string& account) {
    lists[account].erase(by_age(summary));
    if (lists[account].empty()) lists.erase(account);
  };
  if (summary.listed) listed_.erase(summary);
  for (const auto& account : holders_of(summary)) forget(held_, account);
  for (const auto& account : invitees_of(summary)) forget(invited_, account);
  quotas_.remove(holder_of(summary), share_of(summary));
  tables_.erase(found);
}

}  // namespace sixfold::server
