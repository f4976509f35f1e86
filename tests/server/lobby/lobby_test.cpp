#include "server/lobby/lobby.hpp"

#include <algorithm>

#include "tests/engine-core/table/fixtures.hpp"

namespace sixfold::server {
namespace {

using namespace fixtures;

/// A lobby of listed chess tables, each newer than the last.
struct Site {
  /// White is the host's. `black` says what has become of the other seat.
  TableSummary table(const Account& host, const Seat& black) {
    const std::string number = std::to_string(++made);
    return {.id = std::string(table_id_length - number.size(), 't') + number,
            .created_at = made,
            .rules = "chess/1",
            .host = host,
            .status = black.occupant ? Status::playing : Status::waiting,
            .seats = {{.side = 1, .occupant = host}, black},
            .text = number};
  }

  TableId add(TableSummary summary) {
    TableId id = summary.id;
    lobby.put(std::move(summary));
    return id;
  }

  Lobby lobby;
  int made = 0;
};

bool has(const Summaries& tables, const TableId& id) {
  return std::ranges::contains(tables, id, &TableSummary::id);
}

/// Opens tables from an address, each for a new host, until one is refused.
int fill(Quotas& quotas, const std::string& address, Share share = {.tables = 1}) {
  for (int count = 0;; ++count) {
    const Holder holder{address + "/" + std::to_string(count), origin_of(address)};
    if (!quotas.check(holder, share)) return count;
    quotas.add(holder, share);
  }
}

TEST_CASE("open seats and games between people stay on the first page as newer tables come") {
  Site site;
  const TableId open = site.add(site.table(ann(), {.side = 2}));
  const TableId between_people = site.add(site.table(ann(), {.side = 2, .occupant = bob()}));
  for (int i = 0; i < 250; ++i) site.add(site.table(eve(), {.side = 2, .occupant = Ai{}}));
  CHECK(has(site.lobby.listed().tables, open));
  CHECK(has(site.lobby.listed().tables, between_people));

  for (int i = 0; i < 250; ++i) {
    TableSummary slow = site.table(eve(), {.side = 2});
    slow.clock = TimeControl::days_per_move(3);
    site.add(slow);
  }
  CHECK(has(site.lobby.listed().tables, open));
  CHECK(has(site.lobby.listed({.stage = Stage::playing}).tables, between_people));
}

TEST_CASE("the pages of a filter hold each of its tables once, though tables go meanwhile") {
  Site site;
  std::set<TableId> wanted;
  for (int i = 0; i < 1300; ++i) {
    TableSummary table = site.table(ann(), i % 2 == 0 ? Seat{2} : Seat{2, bob()});
    if (i % 3 == 0) table.rules = i % 9 == 0 ? "chess-house/1" : "classic/1";
    table.rated = i % 5 == 0;
    if (i % 3 == 0 && !table.rated) wanted.insert(table.id);
    site.add(table);
  }
  TableFilter filter{.family = game::Family::cube, .rated = false};
  CHECK(site.lobby.listed(filter).total == wanted.size());
  do {
    const Page page = site.lobby.listed(filter);
    CHECK(page.tables.size() == std::min(wanted.size(), Page::size));
    for (const TableSummary* table : page.tables) CHECK(wanted.erase(table->id) == 1);
    if (page.next) site.lobby.erase(page.next->id);
    filter.after = page.next.and_then([](const Cursor& at) { return Cursor::parse(at.text()); });
  } while (filter.after);
  CHECK(wanted.empty());
}

TEST_CASE("an account has all of its own tables, up to a limit, and its invitations in pages") {
  Site site;
  const TableId oldest = site.add(site.table(eve(), {.side = 2, .occupant = ann()}));
  for (int i = 0; i < 150; ++i) site.add(site.table(bob(), {.side = 2, .invited = ann()}));
  const Page first = site.lobby.invitations_of(ann());
  CHECK(first.total == 150);
  CHECK(site.lobby.invitations_of(ann(), first.next).tables.size() == 50);

  for (std::size_t i = 1; i < Lobby::max_tables_per_account; ++i) {
    CHECK(site.lobby.may_join(ann()));
    site.add(site.table(bob(), {.side = 2, .occupant = ann()}));
  }
  CHECK(has(site.lobby.tables_of(ann()), oldest));
  CHECK(site.lobby.may_join(ann()).error().code_name() == "limit-reached");
  CHECK(site.lobby.may_join(ann(), oldest));
}

TEST_CASE("a host whose tables as a guest have put them past one quota can still use the others") {
  Quotas quotas({});
  const Holder holder{ann().id};
  quotas.add(holder, {.tables = Quotas::max_tables_per_host + 1});
  CHECK_FALSE(quotas.check(holder, {.tables = 1}));
  CHECK(quotas.check(holder, {.ai_seats = 1}));
  quotas.add(holder, {.ai_seats = Quotas::max_ai_seats_per_host + 1,
                      .ai_tables = Quotas::max_ai_tables_per_host + 1});
  CHECK(quotas.check(holder, {}));
}

TEST_CASE("an address gets room for a school, and never more than it leaves to others") {
  Quotas usual({});
  CHECK(fill(usual, "school") == 2000);
  CHECK(fill(usual, "show-off", {.tables = 1, .ai_seats = 2, .ai_tables = 1}) == 8);

  Quotas small({.tables = 40});
  CHECK(fill(small, "first") == 20);
  CHECK(fill(small, "second") == 10);

  Quotas load_test({.tables = 3000, .rate_scale = 100'000});
  CHECK(fill(load_test, "generator") == 3000);
}

}  // namespace
}  // namespace sixfold::server
