#include "server/hosting/directory.hpp"

#include <deque>

#include <doctest/doctest.h>

#include "server/eventlog/stored_log.hpp"
#include "server/hosting/relay/relay.hpp"
#include "server/lobby/lobby.hpp"
#include "tests/engine-core/table/fixtures.hpp"
#include "tests/server/support/await.hpp"

using namespace sixfold;
using namespace sixfold::server;
using namespace sixfold::command;
using namespace sixfold::fixtures;
using Lines = std::vector<std::string>;

namespace {

/// A log whose commits finish only when the test says so.
struct HeldLog : EventLog {
  explicit HeldLog(Loop& on) : loop(on) {}

  void append(Append more, Done done) override {
    waiting.emplace_back(std::move(more), std::move(done));
  }

  Awaitable<StoredTable> take(TableId id) override {
    co_await sleep_for(0);
    if (down) co_return unavailable();
    co_return StoredTable{eventlog::replay(id, stored[id])};
  }

  [[nodiscard]] Time last_up() const override { return now(); }

  void finish(Appended outcome = Appended::committed) {
    loop.run_until([&] { return !waiting.empty(); });
    auto [more, done] = std::move(waiting.front());
    waiting.pop_front();
    if (outcome == Appended::committed) {
      stored[more.id].participants.append_range(more.log.participants);
      stored[more.id].runs.push_back(more.log.chunk.empty() ? *more.log.tail : more.log.chunk);
    }
    done(outcome);
  }

  /// The text of one of "table"'s events.
  std::string text_of(Seq seq) {
    std::string text;
    append_event(text, events_of(stored["table"]).at(seq - 1));
    return text;
  }

  Loop& loop;
  std::deque<std::pair<Append, Done>> waiting;
  std::map<TableId, eventlog::StoredLog> stored;
  bool down = false;
};

/// Writes down, in order, all that the outside world learns.
struct World : TableObserver {
  World() {
    directory.add_observer(*this);
    directory.add_observer(lobby);
  }

  void on_events(const Table& table, std::span<const Event> /*events*/) override {
    heard.push_back("told " + std::to_string(table.seq()));
  }
  void on_lost(const TableId& /*id*/) override { heard.emplace_back("lost"); }

  void send(const Account& author, CommandBody body, const TableId& id = "table") {
    const Command command{author, 0, std::to_string(++sent), std::move(body)};
    test::start(loop, directory.execute(id, command), [this](auto seq) {
      heard.emplace_back(seq ? "ack " + std::to_string(*seq) : seq.error().code_name());
    });
    test::flush(loop);
  }

  void read() {
    test::start(loop, directory.read("table"), [this](auto table) {
      heard.emplace_back(table ? "read " + std::to_string((*table)->seq())
                               : table.error().code_name());
    });
    test::flush(loop);
  }

  /// Leaves a chess game at event 4, with Ann to move.
  void start_game() {
    send(ann(), new_table("chess"));
    send(bob(), Sit{});
    log.finish();
    log.finish();
    heard.clear();
  }

  void wait_to_hear(std::size_t count) {
    loop.run_until([&] { return heard.size() >= count; });
  }

  Loop loop;
  HeldLog log{loop};
  Relay relay{loop};
  Metrics metrics;
  Directory directory{loop, log, relay, metrics};
  Lobby lobby;
  Lines heard;
  int sent = 0;
};

}  // namespace

TEST_CASE("nobody learns of an event before it is stored, not even by asking") {
  World world;
  world.start_game();
  world.send(ann(), Act{4, "e4"});
  world.read();
  world.send(ann(), Act{4, "d4"});
  CHECK(world.heard.empty());
  world.log.finish();
  CHECK(world.heard == Lines{"told 5", "ack 5", "read 5", "stale"});
}

TEST_CASE("a table stays as it was read, whatever its reader sends meanwhile") {
  World world;
  world.start_game();
  test::start(world.loop, world.directory.read("table"), [&](auto table) {
    world.directory.send("table", {.author = ann(), .body = Act{4, "e4"}});
    world.heard.push_back("read " + std::to_string((*table)->seq()));
  });
  world.log.finish();
  CHECK(world.heard == Lines{"read 4", "told 5"});
}

TEST_CASE("a table that another server has taken tells nothing, and is loaded afresh") {
  World world;
  world.start_game();
  world.send(ann(), Act{4, "e4"});
  world.read();
  world.log.finish(EventLog::Appended::fenced);
  world.wait_to_hear(3);
  CHECK(world.heard == Lines{"unavailable", "unavailable", "lost"});
  CHECK(world.lobby.size() == 0);

  world.read();
  world.log.finish();
  CHECK(world.heard.back() == "read 5");
  CHECK(world.log.text_of(5).contains("resumed"));
}

TEST_CASE("a table that another node creates first is loaded again, and the command goes on") {
  World rival;
  rival.send(ann(), new_table("chess"));
  rival.log.finish();

  World world;
  auto create = new_table("chess");
  create.rematch = true;
  world.send(bob(), create);
  world.loop.run_until([&] { return !world.log.waiting.empty(); });
  world.log.stored = rival.log.stored;
  world.log.finish(EventLog::Appended::fenced);
  world.log.finish();
  CHECK(world.heard == Lines{"told 2", "told 4", "ack 3"});
}

TEST_CASE("a refused attempt to create a table does not hide the one that exists") {
  World rival;
  rival.start_game();
  World world;
  world.log.stored = rival.log.stored;
  auto create = new_table("chess");
  create.setup.position = "no position";
  world.send(bob(), create);
  world.read();
  world.log.finish();
  CHECK(world.heard.back() == "read 5");
}

TEST_CASE("an account's follower hears of its tables, up to the change that takes it away") {
  World world;
  std::vector<bool> seated;
  Subscription following = world.lobby.follow(bob().id, [&](const TableId& /*id*/) {
    seated.push_back(!world.lobby.tables_of(bob()).empty());
    if (!seated.back()) following = {};
  });
  world.send(ann(), new_table("classic"));
  for (const CommandBody& body : {CommandBody(Sit{}), CommandBody(Vacate{2}), CommandBody(Sit{})}) {
    world.send(bob(), body);
    world.log.finish();
  }
  world.log.finish();
  CHECK(seated == std::vector{true, false});
}

TEST_CASE("a flag falls by itself") {
  World world;
  auto create = new_table("chess");
  create.clock->initial = TimeControl::min_initial;
  create.seats = {{1, Ai{}}, {2, ann()}};
  world.send(ann(), create);
  world.log.finish();
  world.log.finish();
  CHECK(world.log.text_of(5).contains("timeout:1"));
  CHECK(world.lobby.size() == 0);
}

TEST_CASE("while the database is away commands wait, and the table resumes before them") {
  World world;
  world.start_game();
  world.directory.set_available(false, 7);
  world.send(ann(), Act{4, "e4"});
  CHECK(world.log.waiting.empty());
  world.directory.set_available(true, 7);
  world.log.finish();
  world.log.finish();
  CHECK(world.log.text_of(5).contains(R"("since":7)"));
  CHECK(world.heard == Lines{"told 5", "told 6", "ack 6"});
}

TEST_CASE("a missing table and a missing database are told apart") {
  World world;
  world.read();
  world.send(bob(), Sit{});
  world.wait_to_hear(2);
  CHECK(world.heard == Lines{"no-such-table", "no-such-table"});
  world.log.down = true;
  world.send(bob(), Sit{}, "other");
  world.wait_to_hear(3);
  CHECK(world.heard.at(2) == "unavailable");
}

TEST_CASE("a damaged log stops its own table and no other") {
  World world;
  world.directory.adopt({.table = Table("damaged"), .damage = "it is torn"});
  world.start_game();
  world.read();
  CHECK(world.heard == Lines{"read 4"});
  CHECK(world.lobby.size() == 1);
}

TEST_CASE("the lobby shows a private table only to those at it") {
  World world;
  auto create = new_table("classic");
  create.listed = false;
  world.send(ann(), create);
  world.send(bob(), Sit{});
  world.log.finish();
  world.log.finish();
  CHECK(world.lobby.listed().tables.empty());
  CHECK(world.lobby.tables_of(ann()).size() == 1);
  CHECK(world.lobby.tables_of(bob()).size() == 1);
  CHECK(world.lobby.tables_of(eve()).empty());

  world.send(bob(), Vacate{2});
  world.log.finish();
  CHECK(world.lobby.tables_of(bob()).empty());
}

TEST_CASE("tables and AI seats count towards a host's limits, even while only reserved") {
  World world;
  auto create = new_table("classic");
  create.seats = {{2, Ai{}}, {3, Ai{}}};
  world.send(ann(), create);
  world.log.finish();

  Quotas& quotas = world.lobby.quotas();
  quotas.add({ann().id}, {Quotas::max_tables_per_host - 1, Quotas::max_ai_seats_per_host - 2});
  CHECK(quotas.check({ann().id}, {1, 0}).error().message.contains("tables"));
  CHECK(quotas.check({ann().id}, {0, 1}).error().message.contains("AI seats"));
  CHECK(quotas.check({bob().id}, {1, 1}));
  world.send(ann(), Close{});
  world.log.finish();
  CHECK(quotas.check({ann().id}, {1, 2}));
}
