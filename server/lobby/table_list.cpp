#include "server/lobby/table_list.hpp"

#include <algorithm>
#include <charconv>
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

Cursor cursor_of(const TableSummary& table) {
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

template <class Number>
bool read_number(std::string_view text, Number& number) {
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end();
}

}  // namespace

std::string Cursor::text() const {
  return std::to_string(priority) + "." + std::to_string(created_at) + "." + id;
}

std::optional<Cursor> Cursor::parse(std::string_view text) {
  const auto parts = split(text, '.');
  if (parts.size() != 3 || !is_table_id(parts[2])) return std::nullopt;
  Cursor cursor{.id = TableId(parts[2])};
  const bool read =
      read_number(parts[0], cursor.priority) && read_number(parts[1], cursor.created_at);
  return read ? std::optional(cursor) : std::nullopt;
}

Page page_of(std::span<const OrderedTables* const> lists, const std::optional<Cursor>& after) {
  Page page;
  std::vector<const OrderedTables::value_type*> heads;
  for (const OrderedTables* list : lists) {
    page.total += list->size();
    const std::ranges::subrange rest(after ? list->upper_bound(*after) : list->begin(),
                                     list->end());
    for (const auto& entry : rest | std::views::take(Page::size + 1)) heads.push_back(&entry);
  }
  std::ranges::sort(heads, [](const auto* a, const auto* b) { return a->first > b->first; });
  if (heads.size() > Page::size) {
    heads.resize(Page::size);
    page.next = heads.back()->first;
  }
  for (const auto* entry : heads) page.tables.push_back(entry->second);
  sort_newest_first(page.tables);
  return page;
}

void sort_newest_first(Summaries& tables) {
  std::ranges::sort(tables, std::greater(), [](const TableSummary* table) {
    return std::tie(table->created_at, table->id);
  });
}

TableList::Kind TableList::kind_of(const TableSummary& table) {
  return {family_of(table.rules), stage_of(table), table.rated};
}

void TableList::insert(const TableSummary& table) {
  kinds_[kind_of(table)][cursor_of(table)] = &table;
}

void TableList::erase(const TableSummary& table) { kinds_[kind_of(table)].erase(cursor_of(table)); }

Page TableList::page(const TableFilter& filter) const {
  std::vector<const OrderedTables*> lists;
  for (const auto& [kind, tables] : kinds_) {
    const Kind wanted{filter.family.value_or(kind.family), filter.stage.value_or(kind.stage),
                      filter.rated.value_or(kind.rated)};
    if (kind == wanted) lists.push_back(&tables);
  }
  return page_of(lists, filter.after);
}

}  // namespace sixfold::server
