#include "server/seats/schedule.hpp"

#include <algorithm>
#include <vector>

#include <doctest/doctest.h>

using namespace sixfold;
using namespace sixfold::server;
using enum Purpose;

namespace {

constexpr Millis longest = 1000;
constexpr Millis slice = longest / Schedule::slices_per_search;

/// Tables that ask again as soon as they are answered, and search for as long as they are let.
struct Crowd {
  struct Table {
    Purpose purpose;
    std::optional<Millis> clock;
    JobId job = 0;
    Time asked = 0;
    Time started = 0;
    int answers = 0;
    Millis searched = 0;
    Millis slowest_answer = 0;
  };

  void add(int count, Purpose purpose, std::optional<Millis> clock = {}) {
    tables.insert(tables.end(), count, {purpose, clock});
  }

  void run(std::size_t threads, Millis time) {
    for (Table& table : tables) ask(table);
    for (; now < time; ++now) {
      for (Table& table : tables) {
        if (schedule.runs(table.job) && now - table.started >= longest) answer(table, threads);
      }
      fill(threads);
      for (auto next = schedule.next_interruption(); next && next->at <= now;) {
        answer(holder(next->job), threads);
        next = schedule.next_interruption();
      }
    }
  }

  [[nodiscard]] Millis searched_for(Purpose purpose) const {
    Millis sum = 0;
    for (const Table& table : tables) sum += table.purpose == purpose ? table.searched : 0;
    return sum;
  }

  Table& holder(JobId job) { return *std::ranges::find(tables, job, &Table::job); }

  void ask(Table& table) {
    table.asked = now;
    table.job = ++last_ticket;
    schedule.add(table.job, table.purpose, table.clock, now);
  }

  void fill(std::size_t threads) {
    while (schedule.running() < threads) {
      const auto job = schedule.start_next(now);
      if (!job) return;
      holder(*job).started = now;
    }
  }

  void answer(Table& table, std::size_t threads) {
    ++table.answers;
    table.searched += now - table.started;
    table.slowest_answer = std::max(table.slowest_answer, now - table.asked);
    schedule.remove(table.job, now);
    fill(threads);
    ask(table);
  }

  Schedule schedule{longest};
  std::vector<Table> tables;
  JobId last_ticket = 0;
  Time now = 0;
};

}  // namespace

TEST_CASE("with a thread for each table nobody is interrupted") {
  Crowd crowd;
  crowd.add(1, move);
  crowd.add(1, hint);
  crowd.add(1, exhibition);
  crowd.run(3, 10 * longest + 1);
  for (const auto& table : crowd.tables) CHECK(table.searched == table.answers * longest);
}

TEST_CASE("under load tables search equally less, and are answered about as soon") {
  for (const int tables : {3, 10, 60}) {
    CAPTURE(tables);
    Crowd crowd;
    crowd.add(tables, move);
    crowd.run(2, 20 * longest);
    const Millis fair = 2 * 20 * longest / tables;
    for (const auto& table : crowd.tables) {
      CHECK(table.slowest_answer <= longest * 3 / 2);
      CHECK(table.searched > fair * 8 / 10);
      CHECK(table.searched < fair * 12 / 10);
    }
  }
}

TEST_CASE("hints and exhibitions, however many, take little from people's tables but go on") {
  Crowd crowd;
  crowd.add(2, move);
  crowd.add(20, hint);
  crowd.add(20, exhibition, 1000);
  crowd.run(1, 20 * longest);
  CHECK(crowd.searched_for(move) > 20 * longest * 3 / 4);
  for (const auto& table : crowd.tables) {
    CHECK(table.answers > 0);
    if (table.purpose == move) CHECK(table.slowest_answer <= longest * 3 / 2);
  }
}

TEST_CASE("a lesser search makes way after a slice, one for each who waits") {
  Schedule schedule(longest);
  for (const JobId job : {1, 2}) schedule.add(job, exhibition, {}, 0);
  REQUIRE(schedule.start_next(0) == 1);
  REQUIRE(schedule.start_next(5) == 2);
  CHECK_FALSE(schedule.next_interruption());

  schedule.add(3, move, {}, 10);
  REQUIRE(schedule.next_interruption());
  CHECK(schedule.next_interruption()->job == 1);
  CHECK(schedule.next_interruption()->at == slice);
  schedule.interrupt(1);
  CHECK_FALSE(schedule.next_interruption());
}

TEST_CASE("a hint never interrupts a move") {
  Schedule schedule(longest);
  schedule.add(1, move, {}, 0);
  REQUIRE(schedule.start_next(0) == 1);
  schedule.add(2, hint, 10, 0);
  CHECK_FALSE(schedule.next_interruption());
}

TEST_CASE("a short clock goes first, and does not wait for a whole share") {
  Schedule schedule(longest);
  schedule.add(1, move, {}, 0);
  REQUIRE(schedule.start_next(0) == 1);
  schedule.add(2, move, {}, 0);
  schedule.add(3, move, 4000, 0);
  REQUIRE(schedule.next_interruption());
  CHECK(schedule.next_interruption()->at == 4000 / Schedule::waits_per_clock);
  schedule.remove(1, 100);
  CHECK(schedule.start_next(100) == 3);
}

TEST_CASE("a job that is withdrawn never starts") {
  Schedule schedule(longest);
  schedule.add(1, hint, {}, 0);
  schedule.remove(1, 0);
  CHECK_FALSE(schedule.start_next(0));
}

TEST_CASE("a job with less time of its own shares a thread by that time") {
  Schedule schedule(longest);
  schedule.add(1, move, {}, 0);
  REQUIRE(schedule.start_next(0) == 1);
  schedule.add(2, move, {}, 0, 400);
  CHECK(schedule.next_interruption().value().at == 200);
}
