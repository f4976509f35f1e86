#pragma once

#include <functional>
#include <map>
#include <span>

#include "server/hosting/summary.hpp"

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
};

using Tables = std::vector<const TableSummary*>;
using OrderedTables = std::map<Cursor, const TableSummary*, std::greater<>>;

struct Page {
  static constexpr std::size_t size = 100;

  Tables tables;               ///< Newest first.
  std::size_t total = 0;       ///< On all pages.
  std::optional<Cursor> next;  ///< What the next page comes after, if there is one.
};

/// A page of the lists as if they were one.
Page page_of(std::span<const OrderedTables* const> lists, const std::optional<Cursor>& after);

void sort_newest_first(Tables& tables);

/// `full` is a table with no open seat that has yet to start.
enum class Stage { open, full, playing };

/// Which page of which public tables. What is left empty admits all.
struct TableFilter {
  std::optional<game::Family> family;
  std::optional<Stage> stage;
  std::optional<bool> rated;
  std::optional<Cursor> after;

  auto operator<=>(const TableFilter&) const = default;
};

/// The public tables: open seats first, then games between people, then the rest. Tables that
/// every filter treats alike are kept together, so a page costs the same however many there are.
class TableList {
 public:
  /// The table must stay in place and unchanged until it is erased.
  void insert(const TableSummary& table);
  void erase(const TableSummary& table);

  [[nodiscard]] Page page(const TableFilter& filter) const;

 private:
  struct Kind {
    game::Family family;
    Stage stage;
    bool rated;

    auto operator<=>(const Kind&) const = default;
  };

  static Kind kind_of(const TableSummary& table);

  std::map<Kind, OrderedTables> kinds_;
};

}  // namespace sixfold::server
