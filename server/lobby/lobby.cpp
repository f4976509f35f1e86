#include "server/lobby/lobby.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include "engine-core/base/text.hpp"

namespace sixfold::server {
namespace {

/// An operator's own rules are always of the cube.
game::Family family_of(std::string_view rules_id) {
  static const std::vector<game::Rules> built_in = game::built_in_rules();
  const auto found = std::ranges::find(built_in, split(rules_id, '/').front(), &game::Rules::key);
  return found == built_in.end() ? game::Family::cube : found->family;
}

Stage stage_of(const TableSummary& table) {
  if (table.status == Status::playing) return Stage::playing;
  const auto is_open = [](const Seat& seat) { return !seat.occupant && !seat.invited; };
  return std::ranges::any_of(table.seats, is_open) ? Stage::open : Stage::full;
}

/// Open seats first, then games between people, then the rest.
Cursor by_priority(const TableSummary& table) {
  // A seat with days per move can stay open for two weeks, and must not bury one that is for now.
  enum Priority { other, between_people, rated, open_for_days, open_now };
  const auto is_person = [](const Seat& seat) { return seat.person() != nullptr; };
  const Stage stage = stage_of(table);
  Priority priority = other;
  if (stage == Stage::open) {
    priority = table.clock && table.clock->days > 0 ? open_for_days : open_now;
  } else if (stage == Stage::playing && std::ranges::count_if(table.seats, is_person) > 1) {
    priority = table.rated ? rated : between_people;
  }
  return {priority, table.created_at, table.id};
}

Cursor by_age(const TableSummary& table) { return {0, table.created_at, table.id}; }

Share share_of(const TableSummary& table) {
  const auto is_ai = [](const Seat& seat) { return seat.ai() != nullptr; };
  return {1, static_cast<int>(std::ranges::count_if(table.seats, is_ai)),
          ai_only(table.seats) ? 1 : 0};
}

}  // namespace

Page Lobby::listed(const TableFilter& filter) const {
  std::vector<const OrderedTables*> lists;
  for (const auto& [kind, tables] : listed_) {
    const auto [family, stage, rated] = kind;
    const Kind wanted{filter.family.value_or(family), filter.stage.value_or(stage),
                      filter.rated.value_or(rated)};
    if (kind == wanted) lists.push_back(&tables);
  }
  return page_of(lists, filter.after);
}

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
  index(table, false);
  table.origin = origin;
  index(table, true);
  return true;
}

void Lobby::on_events(const Table& table, std::span<const Event> events) {
  if (!changes_summary(events)) return;
  if (!table.live()) return erase(table.id());
  put(summary_of(table));
}

void Lobby::put(TableSummary summary) {
  const auto [entry, is_new] = tables_.try_emplace(summary.id);
  TableSummary& table = entry->second;
  if (!is_new && table.text == summary.text) {
    table.seq = summary.seq;
    return;
  }
  std::set<std::string> concerned;
  if (!is_new) {
    summary.origin = table.origin;
    concerned = index(table, false);
  }
  table = std::move(summary);
  concerned.merge(index(table, true));
  announce(TableId(table.id), table.listed, concerned);
}

void Lobby::erase(const TableId& id) {
  const auto entry = tables_.extract(id);
  if (entry) announce(entry.key(), entry.mapped().listed, index(entry.mapped(), false));
}

std::set<std::string> Lobby::index(const TableSummary& table, bool present) {
  const auto update = [&](auto& lists, const auto& key, const Cursor& cursor) {
    OrderedTables& list = lists[key];
    if (present) list[cursor] = &table;
    if (!present) list.erase(cursor);
    if (list.empty()) lists.erase(key);
  };
  if (table.listed) {
    update(listed_, Kind{family_of(table.rules), stage_of(table), table.rated}, by_priority(table));
  }
  std::set<std::string> accounts{table.host.id};
  update(held_, table.host.id, by_age(table));
  for (const Seat& seat : table.seats) {
    const Account* holder = seat.holder();
    if (holder == nullptr || holder->id == table.host.id) continue;
    accounts.insert(holder->id);
    update(seat.invited ? invited_ : held_, holder->id, by_age(table));
  }
  quotas_.add({table.host.id, table.origin}, share_of(table), present ? 1 : -1);
  return accounts;
}

void Lobby::announce(const TableId& id, bool listed, const std::set<std::string>& accounts) {
  if (listed) on_change_();
  for (const std::string& account_id : accounts) {
    followers_.for_each(account_id, [&](const auto& on_change) { on_change(id); });
  }
}

}  // namespace sixfold::server
