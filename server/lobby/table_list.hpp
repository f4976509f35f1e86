#pragma once

#include <functional>
#include <map>
#include <span>

#include "engine-core/table/command_json.hpp"
#include "server/hosting/summary.hpp"

namespace sixfold::game {
BOOST_DESCRIBE_ENUM(Family, chess, cube)
}

namespace sixfold::server {

/// A position in a list of tables. It stays valid when its table has gone.
struct Cursor {
  int priority = 0;
  Time created_at = 0;
  TableId id;

  /// As the protocol writes it, and `parse` reads it.
  [[nodiscard]] std::string text() const;
  static std::optional<Cursor> parse(std::string_view text);

  auto operator<=>(const Cursor&) const = default;

  friend boost::json::value to_json(const Cursor& cursor) { return cursor.text().c_str(); }
  friend void read_json(JsonReader& in, Cursor& cursor) {
    const auto parsed = parse(in.as<std::string>());
    if (!parsed) return in.fail("must be the 'next' of a page");
    cursor = *parsed;
  }
};

using Summaries = std::vector<const TableSummary*>;
using OrderedTables = std::map<Cursor, const TableSummary*, std::greater<>>;

struct Page {
  static constexpr std::size_t size = 100;

  Summaries tables;            ///< Newest first.
  std::size_t total = 0;       ///< On all pages.
  std::optional<Cursor> next;  ///< What the next page comes after, if there is one.
};

/// A page of the lists as if they were one.
Page page_of(std::span<const OrderedTables* const> lists, const std::optional<Cursor>& after);

void sort_newest_first(Summaries& tables);

/// `full` is a table with no open seat that has yet to start. No client can ask for those alone.
enum class Stage { open, full, playing };
BOOST_DESCRIBE_ENUM(Stage, open, playing)

/// Which page of which public tables. What is left empty admits all.
struct TableFilter {
  std::optional<game::Family> family;
  std::optional<Stage> stage;
  std::optional<bool> rated;
  std::optional<Cursor> after;

  auto operator<=>(const TableFilter&) const = default;

  static constexpr JsonField json_fields[]{{.name = "family", .key = "game", .optional = true},
                                           {.name = "stage", .key = "show", .optional = true},
                                           {.name = "rated", .optional = true},
                                           {.name = "after", .optional = true}};
};
BOOST_DESCRIBE_STRUCT(TableFilter, (), (family, stage, rated, after))

}  // namespace sixfold::server
