#include "server/db/pool.hpp"

#include <semaphore>

#include <boost/describe/enum.hpp>
#include <doctest/doctest.h>

#include "server/db/private_postgres.hpp"
#include "server/runtime/metrics.hpp"
#include "tests/support/files.hpp"

namespace sixfold::server::db {
namespace {

BOOST_DEFINE_ENUM_CLASS(Mood, calm, cross)

template <class T>
Awaitable<> keep_result(Awaitable<T> work, std::optional<Result<T>>& result) {
  result = co_await std::move(work);
  co_return Result<void>();
}

/// With no database: its jobs must not use their connections.
struct IdlePool {
  explicit IdlePool(const std::string& address = "host=/nowhere") : pool(loop, metrics, address) {}

  template <class T>
  Result<T> wait(Awaitable<T> work) {
    std::optional<Result<T>> result;
    spawn(loop, keep_result(std::move(work), result));
    loop.run_until([&] { return result.has_value(); });
    return *result;
  }

  /// Has a job of this queue run until `released` is.
  void block(Queue queue) {
    spawn(loop, pool.run(queue, [this](Connection&) {
      started.release();
      released.acquire();
    }));
    std::ignore = wait(pool.run(Queue::ordered, [this](Connection&) { started.acquire(); }));
  }

  std::counting_semaphore<> started{0};
  std::counting_semaphore<> released{0};
  Loop loop;
  Metrics metrics;
  Pool pool;
};

struct LivePool {
  test::TemporaryFolder folder;
  Loop postgres_loop;
  PrivatePostgres postgres{postgres_loop, folder.path()};
  Connection connection{postgres.address()};
  IdlePool site{postgres.address()};
};

}  // namespace

TEST_CASE("values come back from the database as they went") {
  struct Inner {
    std::string text;
    bool flag = false;
  };
  struct Row {
    Inner inner;
    std::optional<Inner> missing;
    std::pair<std::int64_t, double> numbers;
    Mood mood = Mood::calm;
    std::vector<Field> array;
  };
  LivePool live;
  const std::vector<Field> array{"a,b", std::nullopt, "NULL", "", R"("é\{)"};
  const auto row = live.connection.one<Row>(
      "select $1::text, $2::boolean, $3::text, null, $4::bigint, $5::float8, $6::text, $7::text[]",
      "it's", true, std::nullopt, -(1LL << 62), 0.1 + 0.2, Mood::cross, array);
  CHECK(row.inner.text == "it's");
  CHECK(row.inner.flag);
  CHECK_FALSE(row.missing);
  CHECK(row.numbers == std::pair<std::int64_t, double>(-(1LL << 62), 0.1 + 0.2));
  CHECK(row.mood == Mood::cross);
  CHECK(row.array == array);
  CHECK(live.connection.one<std::vector<int>>("select $1::int[]", std::vector<int>()).empty());

  CHECK_FALSE(live.connection.find<int>("select 1 where false"));
  CHECK_THROWS(live.connection.one<int>("select null"));
  CHECK_THROWS(live.connection.one<int>("select 1.5"));
  CHECK_THROWS(live.connection.one<int>("select 1, 2"));
}

TEST_CASE("a job's refusal is its answer, and rolls its transaction back") {
  LivePool live;
  Pool& pool = live.site.pool;
  live.connection.script("create table notes (n integer)");
  const auto refused = live.site.wait(pool.run(Queue::ordered, [](Connection& connection) {
    const Transaction transaction(connection);
    connection.execute("insert into notes values (1)");
    return Result<int>(refuse(ErrorCode::not_found, ""));
  }));
  CHECK(refused.error().code == ErrorCode::not_found);
  CHECK(live.site.wait(pool.execute(Queue::ordered, "insert into notes values ($1)", 2)) == 1U);
  CHECK(live.site.wait(pool.query<int>(Queue::ordered, "select n from notes")) == std::vector{2});
}

TEST_CASE("a job whose connection breaks is run once more, and no more") {
  LivePool live;
  for (const int breaks : {1, 2}) {
    int tries = 0;
    const auto answer = live.site.wait(live.site.pool.run(Queue::accounts, [&](Connection& on) {
      if (++tries <= breaks) on.execute("select pg_terminate_backend(pg_backend_pid())");
      return on.one<int>("select 7");
    }));
    CHECK(tries == 2);
    CHECK(answer.has_value() == (breaks == 1));
  }
}

TEST_CASE("slow downloads and results hold up neither logins nor tables") {
  IdlePool site;
  for (const Queue slow : {Queue::downloads, Queue::results}) {
    site.block(slow);
    for (int i = 0; i < 8; ++i)
      spawn(site.loop, site.pool.run(slow, [&](Connection&) { site.released.acquire(); }));
  }
  CHECK(site.wait(site.pool.run(Queue::accounts, [](Connection&) {})));
  CHECK(site.wait(site.pool.run(Queue::tables, [](Connection&) {})));
  CHECK(site.pool.waiting(Queue::downloads) == 8);
  site.released.release(18);
}

TEST_CASE("an ordered queue runs its jobs in the order of asking") {
  IdlePool site;
  std::vector<int> ran;
  for (int i = 0; i < 500; ++i)
    spawn(site.loop, site.pool.run(Queue::ordered, [&, i](Connection&) { ran.push_back(i); }));
  CHECK(site.wait(site.pool.run(Queue::ordered, [&](Connection&) { return ran.size(); })) == 500U);
  CHECK(std::ranges::is_sorted(ran));
}

TEST_CASE("a full queue refuses a job, and counts it") {
  IdlePool site;
  site.block(Queue::results);
  for (std::size_t i = 0; i < Pool::max_waiting + 2; ++i)
    spawn(site.loop, site.pool.run(Queue::results, [](Connection&) {}));
  const auto refused = site.wait(site.pool.run(Queue::results, [](Connection&) {}));
  site.released.release();
  CHECK(refused.error().code == ErrorCode::unavailable);
  CHECK(site.metrics.render().contains(R"(overflows_total{queue="results"} 3)"));
}

}  // namespace sixfold::server::db
