#include "server/lobby/table_list.hpp"

#include <algorithm>
#include <charconv>
#include <ranges>

#include "engine-core/base/text.hpp"

namespace sixfold::server {
namespace {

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

}  // namespace sixfold::server
