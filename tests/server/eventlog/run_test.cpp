#include "server/eventlog/run.hpp"

#include <limits>

#include <boost/json/serialize.hpp>
#include <doctest/doctest.h>

#include "engine-core/table/event_json.hpp"
#include "server/eventlog/stored_log.hpp"
#include "tests/server/support/logs.hpp"

namespace sixfold::server::eventlog {
namespace {

eventlog::StoredLog finished_log(int moves) {
  test::LoggedGame game("a");
  StoredLog log;
  for (const Append& more : {game.create(), game.join()})
    log.participants.append_range(more.log.participants);
  for (int i = 0; i < moves; ++i) game.move();
  log.runs = {game.resign().log.chunk};
  return log;
}

TEST_CASE("a record comes back as it was, whatever its values") {
  constexpr Millis most = std::numeric_limits<Millis>::max();
  const std::vector<std::pair<RecordHead, event::Stepped>> records{
      {{7, 5, 0, 2, "a9"}, {1, "e2e4", "e4", 1000, event::Lag{3, 400}}},
      {{8, 2, 9, 2, "a:"}, {6, "", "é", most, event::Lag{most, -1}, 8, true}},
      {{9, most, most, 2, "a"}, {0, "stop", "stop"}},
      {{40, -most, 0, 3, ""}, {6, std::string(300, 'x'), "", -most}},
      {{41, 0, 0, 2, "b"}, {1, "a", "b", 0}},
      {{42, 0}, {1, "a", "b", 0}}};
  RunWriter writer;
  for (const auto& [head, step] : records) writer.add(head, step);

  for (const std::string& run : {writer.bytes(), compress(writer.bytes())}) {
    RunReader reader(run);
    for (const auto& [head, step] : records) {
      REQUIRE(reader.next());
      const auto& [seq, at, excused, author, command] = reader.head();
      CHECK((std::tie(seq, at, excused, author, command) ==
             std::tie(head.seq, head.at, head.excused, head.author, head.command)));
      CHECK(to_json(reader.step().value()) == to_json(step));
    }
    CHECK_FALSE(reader.next());
  }
}

TEST_CASE("an event's text is the same with a tree and without") {
  std::vector<Event> events = events_of(finished_log(3));
  events.push_back({9, -1, event::Closed{CloseReason::declined, "\"\\ \n \x7f é"}, "", 4});
  for (const Event& event : events) {
    std::string text;
    append_event(text, event);
    CHECK(text == boost::json::serialize(to_json(event)));
  }
}

TEST_CASE("any damage to a finished game's log is noticed") {
  StoredLog log = finished_log(30);
  const std::string run = compress(log.runs[0]);
  const auto is_refused = [&](std::string damaged) {
    try {
      RunReader reader(std::move(damaged));
      RunReader sound(run);
      // A frame's header has bits that mean nothing.
      while (sound.next()) CHECK((reader.next() && reader.head().at == sound.head().at));
      return false;
    } catch (const std::runtime_error&) {
      return true;
    }
  };
  std::size_t refused = 0;
  for (std::size_t i = 0; i < run.size(); ++i) {
    CHECK(is_refused(run.substr(0, i)));
    std::string flipped = run;
    flipped[i] ^= 0x10;
    refused += is_refused(flipped) ? 1 : 0;
  }
  CHECK(refused + 4 > run.size());
}

TEST_CASE("a damaged tail gives events or an exception, and nothing worse") {
  const StoredLog sound = finished_log(10);
  std::size_t refused = 0;
  for (std::size_t i = 0; i < sound.runs[0].size(); ++i) {
    for (const char byte : {'\x00', '\x27', '\x7f', '\xff'}) {
      StoredLog log = sound;
      log.runs[0][i] = byte;
      try {
        events_of(std::move(log));
      } catch (const std::exception&) {
        ++refused;
      }
    }
  }
  CHECK(refused > sound.runs[0].size());
}

}  // namespace
}  // namespace sixfold::server::eventlog
