#include "server/hosting/store/store.hpp"

#include <doctest/doctest.h>
#include <unistd.h>

#include "server/db/private_postgres.hpp"
#include "tests/server/support/await.hpp"
#include "tests/support/files.hpp"

using namespace sixfold;
using namespace sixfold::server;
using enum EventLog::Appended;

namespace {

/// A real PostgreSQL.
struct Site {
  void open() { store.emplace(loop, metrics, pool, postgres.address()); }

  EventLog::Appended append(StoredTable more, std::string_view status = "playing") {
    return test::await(loop, store->append(std::move(more), status)).value();
  }

  StoredTable take(const TableId& id) { return test::await(loop, store->take(id)).value(); }

  sixfold::test::TemporaryFolder folder;
  Loop loop;
  Metrics metrics;
  PrivatePostgres postgres{loop, folder.path()};
  db::Pool pool{loop, metrics, postgres.address()};
  std::optional<Store> store;
};

StoredEvent numbered(Seq seq) { return {seq, R"({"n":)" + std::to_string(seq) + "}", ""}; }

}  // namespace

TEST_CASE("the store keeps text as it is, takes a repeated append once, and fences old epochs") {
  Site site;
  site.open();
  CHECK(site.take("a").events.empty());

  const StoredEvent awkward{1, R"({"z":"'); drop table events; -- \" \\ \u0000 é", "a":1})",
                            "x:{,}"};
  CHECK(site.append({"a", first_epoch, {awkward, numbered(2)}}) == committed);
  // What the writer does when it cannot know whether a commit went through.
  CHECK(site.append({"a", first_epoch, {awkward, numbered(2)}}) == committed);

  const StoredTable taken = site.take("a");
  REQUIRE(taken.events.size() == 2);
  CHECK(taken.events[0].text == awkward.text);
  CHECK(taken.events[0].cause == awkward.cause);
  CHECK(taken.epoch == first_epoch + 1);

  CHECK(site.append({"a", first_epoch, {numbered(3)}}) == fenced);
  CHECK(site.take("a").events.size() == 2);
}

TEST_CASE("appends that share a commit each get their own outcome, and live tables come back") {
  Site site;
  site.open();
  REQUIRE(site.append({"taken", first_epoch, {numbered(1)}}) == committed);
  REQUIRE(site.append({"over", first_epoch, {numbered(1)}}, "finished") == committed);
  site.take("taken");

  constexpr std::size_t tables = 200;
  std::vector<TableId> refused;
  const auto append = [&](const TableId& id, Seq seq) {
    test::start(site.loop, site.store->append({id, first_epoch, {numbered(seq)}}, "playing"),
                [&refused, id](auto outcome) {
                  if (outcome == fenced) refused.push_back(id);
                });
  };
  for (std::size_t i = 0; i < tables; ++i) append(std::to_string(i), 1);
  append("taken", 2);
  test::flush(site.loop);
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
  REQUIRE(site.append({"a", first_epoch, {numbered(1)}}) == committed);
  Store other(site.loop, site.metrics, site.pool, site.postgres.address());
  CHECK(other.take_orphans().empty());

  db::Connection(site.postgres.address())
      .execute("update nodes set ended = true, last_up = 7 where id = 1");
  CHECK(site.append({"a", first_epoch, {numbered(2)}}) == committed);
  const auto taken = other.take_orphans();
  REQUIRE(taken.size() == 1);
  CHECK(taken[0].events.size() == 2);
  CHECK(taken[0].idle_since == 7);

  CHECK(site.append({"a", first_epoch, {numbered(3)}}) == fenced);
  CHECK(site.take("a").holder == 2);
}

TEST_CASE("a database that has gone back in time gets no log with a gap") {
  Site site;
  site.open();
  for (const char* id : {"shortened", "forgotten"}) {
    REQUIRE(site.append({id, first_epoch, {numbered(1), numbered(2)}}) == committed);
  }
  db::Connection database(site.postgres.address());
  database.script(R"(
    delete from tables where id = 'forgotten';
    delete from events where seq = 2;
    update tables set last_seq = 1)");

  for (const char* id : {"shortened", "forgotten"}) {
    CHECK(site.append({id, first_epoch, {numbered(3)}, "{}"}) == fenced);
  }
  using Row = std::pair<TableId, Seq>;
  CHECK(database.query<Row>("select id, last_seq from tables") == std::vector{Row{"shortened", 1}});
  CHECK(database.query<Row>("select table_id, seq from events") ==
        std::vector{Row{"shortened", 1}});
  CHECK(database.execute("select from lobby where summary is not null") == 0);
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
