#include "server/hosting/store/store.hpp"

#include <doctest/doctest.h>
#include <unistd.h>

#include "engine-core/table/event_json.hpp"
#include "server/db/private_postgres.hpp"
#include "server/eventlog/stored_log.hpp"
#include "tests/server/support/await.hpp"
#include "tests/server/support/logs.hpp"
#include "tests/support/files.hpp"

using namespace sixfold;
using namespace sixfold::server;
using enum EventLog::Appended;

namespace {

/// A real PostgreSQL.
struct Site {
  void open() {
    store.emplace(loop, metrics, pool, postgres.address(), LeaseTerms{}, 3);
    db::Connection connection(postgres.address());
    for (const Account& each : {fixtures::ann(), fixtures::bob()}) {
      connection.execute(
          "insert into accounts (id, name, password_hash) values ($1, $2, $3) on conflict do "
          "nothing",
          each.id, each.name, each.guest ? std::nullopt : std::optional("none"));
    }
  }

  EventLog::Appended append(Append more) {
    std::optional<EventLog::Appended> outcome;
    store->append(std::move(more), [&](auto given) { outcome = given; });
    loop.run_until([&] { return outcome.has_value(); });
    return *outcome;
  }

  StoredTable take(const TableId& id) { return test::await(loop, store->take(id)).value(); }

  sixfold::test::TemporaryFolder folder;
  Loop loop;
  Metrics metrics;
  PrivatePostgres postgres{loop, folder.path()};
  db::Pool pool{loop, metrics, postgres.address()};
  std::optional<Store> store;
};

std::string text_of(const Table& table) {
  std::string text;
  for (const Event& event : table.events()) {
    append_event(text, event);
    text += event.cause;
  }
  return text;
}

}  // namespace

TEST_CASE("the store takes a repeated append once, and fences old epochs") {
  Site site;
  site.open();
  CHECK_FALSE(site.take("a").table.exists());

  test::LoggedGame game("a");
  for (const Append& more : {game.create(), game.join(), game.move()}) {
    CHECK(site.append(more) == committed);
    // What the writer does when it cannot know whether a commit went through.
    CHECK(site.append(more) == committed);
  }
  const StoredTable taken = site.take("a");
  CHECK(text_of(taken.table) == text_of(game.table));
  CHECK(taken.epoch == first_epoch + 1);

  CHECK(site.append(game.move()) == fenced);
  CHECK(site.take("a").table.seq() == 5);
}

TEST_CASE("a game reads back whole at every length, and ends as one row") {
  Site site;
  site.open();
  db::Connection database(site.postgres.address());
  test::LoggedGame game("a");
  const auto store_twice = [&](const Append& more) {
    REQUIRE((site.append(more) == committed && site.append(more) == committed));
    CHECK(text_of(sql::replay(database, "a").value()) == text_of(game.table));
  };
  store_twice(game.create());
  store_twice(game.join());
  for (int i = 0; i < 40; ++i) store_twice(game.move());
  CHECK(database.execute("select from log_chunks") >= 2);
  store_twice(game.resign());
  CHECK(database.execute("select from log_chunks") == 0);

  // Nobody can make it anew, even once its live row has gone.
  for (const std::size_t rows : {1, 0}) {
    CHECK(test::await(site.loop, site.store->own_tables()).value().empty());
    CHECK(database.execute("select from live_tables") == rows);
  }
  CHECK(site.append(test::LoggedGame("a").create()) == fenced);
  CHECK(text_of(site.take("a").table) == text_of(game.table));
}

TEST_CASE("appends that share a commit each get their own outcome, and live tables come back") {
  Site site;
  site.open();
  test::LoggedGame taken("taken");
  test::LoggedGame over("over");
  for (const Append& more : {taken.create(), over.create(), over.join(), over.resign()})
    REQUIRE(site.append(more) == committed);
  site.take("taken");

  constexpr std::size_t tables = 200;
  std::vector<TableId> refused;
  const auto append = [&](const Append& more) {
    site.store->append(more, [&refused, id = more.id](auto outcome) {
      if (outcome != committed) refused.push_back(id);
    });
  };
  for (std::size_t i = 0; i < tables; ++i) append(test::LoggedGame(std::to_string(i)).create());
  append(taken.join());
  site.loop.run_until([&] { return site.store->idle(); });
  CHECK(refused == std::vector<TableId>{"taken"});

  site.open();
  std::size_t adopted = 0;
  // The old connection may take a moment to go, and with it the sign of life.
  while ((adopted = site.store->take_orphans().size()) == 0) site.open();
  CHECK(adopted == tables + 1);
}

TEST_CASE("a table is taken only when its lease has ended, and its old holder is then fenced") {
  Site site;
  site.open();
  test::LoggedGame game("a");
  REQUIRE(site.append(game.create()) == committed);
  Store other(site.loop, site.metrics, site.pool, site.postgres.address());
  CHECK(other.take_orphans().empty());

  db::Connection(site.postgres.address())
      .execute("update nodes set ended = true, last_up = 7 where id = 1");
  CHECK(site.append(game.join()) == committed);
  const auto taken = other.take_orphans();
  REQUIRE(taken.size() == 1);
  CHECK(taken[0].table.seq() == 4);
  CHECK(taken[0].idle_since == 7);

  CHECK(site.append(game.move()) == fenced);
  CHECK(site.take("a").holder == 2);
}

TEST_CASE("a database that has gone back in time gets no log with a gap") {
  Site site;
  site.open();
  test::LoggedGame shortened("shortened");
  test::LoggedGame forgotten("forgotten");
  for (test::LoggedGame* game : {&shortened, &forgotten}) {
    REQUIRE(site.append(game->create()) == committed);
    game->join();
  }
  db::Connection database(site.postgres.address());
  database.script("delete from tables where id = 'forgotten'");

  for (test::LoggedGame* game : {&shortened, &forgotten})
    CHECK(site.append(game->resign()) == fenced);
  using Row = std::pair<TableId, Seq>;
  CHECK(database.query<Row>("select id, last_seq from live_tables") ==
        std::vector{Row{"shortened", 2}});
  CHECK(database.query<std::string>("select status from tables") ==
        std::vector<std::string>{"waiting"});
  CHECK(database.execute("select from logs") == 0);
}

TEST_CASE("root without user namespaces runs PostgreSQL as nobody" *
          doctest::skip(geteuid() != 0)) {
  const sixfold::test::TemporaryFolder folder;
  make_folder_for(Identity::nobody, folder.path() + "/postgres");
  REQUIRE(identity_for(folder.path() + "/postgres") == Identity::nobody);
  Loop loop;
  Metrics metrics;
  const PrivatePostgres postgres(loop, folder.path());
  db::Pool pool(loop, metrics, postgres.address());
  CHECK(Store(loop, metrics, pool, postgres.address()).take_orphans().empty());
}
