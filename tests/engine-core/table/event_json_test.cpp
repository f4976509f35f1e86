#include "engine-core/table/event_json.hpp"

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <doctest/doctest.h>

#include "engine-core/table/timing.hpp"
#include "tests/engine-core/table/fixtures.hpp"

using namespace sixfold;
using namespace sixfold::fixtures;

namespace {

Event parse_event(std::string_view text) { return from_json<Event>(boost::json::parse(text)); }
std::string event_text(const Event& event) { return boost::json::serialize(to_json(event)); }

}  // namespace

TEST_CASE("a log in the first format opens") {
  // Stored games look like this for good. Never edit these lines to make the test pass.
  Table table("table");
  for (const char* text : {
           R"({"type":"created","seq":1,"at":1,"host":{"id":"a","name":"Ann","guest":false},)"
           R"("rules":"chess/1","profile":null,"position":"7k/5K2/4R3/8/8/8/8/8 w - - 0 1",)"
           R"("sides":"12","rounds":0,"clock":{"initial_ms":9000,"increment_ms":0},)"
           R"("rated":false,"listed":true,"ready_check":true})",
           R"({"type":"invited","seq":2,"at":1,"side":2,)"
           R"("account":{"id":"b","name":"Calm Otter","guest":true}})",
           R"({"type":"vacated","seq":3,"at":2,"side":2})",
           R"({"type":"seated","seq":4,"at":3,"side":2,"occupant":{"kind":"ai","level":5}})",
           R"({"type":"seated","seq":5,"at":4,"side":1,)"
           R"("occupant":{"kind":"person","account":{"id":"a","name":"Ann","guest":false}}})",
           R"({"type":"ready-set","seq":6,"at":4,"side":1,"ready":true})",
           R"({"type":"started","seq":7,"at":4})",
           R"({"type":"auto-claim-set","seq":8,"at":5,"side":1,"enabled":true})",
           R"({"type":"resumed","seq":9,"at":6,"since":5})",
           R"({"type":"stepped","seq":10,"at":7,"side":1,"action":"e6e5","notation":"Re5",)"
           R"("clock_ms":8999})",
           R"({"type":"offered","seq":11,"at":8,"side":1,"offer":"stop"})",
           R"({"type":"offer-rejected","seq":12,"at":8,"side":1,"offer":"stop"})",
           R"({"type":"offered","seq":13,"at":9,"side":1,"offer":"take-back"})",
           R"({"type":"taken-back","seq":14,"at":9,"steps":1})",
           R"({"type":"presence-set","seq":15,"at":10,"side":1,"presence":"stand-in"})",
           R"({"type":"stepped","seq":16,"at":5506,"side":1,"action":"e6h6","notation":"Rh6#",)"
           R"("clock_ms":8500,"lag":{"refund_ms":1,"quota_ms":743}})",
           R"({"type":"finished","seq":17,"at":5506,)"
           R"("outcome":{"reason":"checkmate","places":[1,2]}})",
       }) {
    table.apply(parse_event(text));
    CHECK(event_text(table.events().back()) == text);
  }
  CHECK(table.status() == Status::finished);
  CHECK(table.game().position() == "7k/5K2/7R/8/8/8/8/8 b - - 1 1");
  CHECK(table.seat(1)->lag_quota == 743);
  CHECK(table.seat(2)->ai()->level == 5);
  CHECK(time_left(table, 1, 9999) == 8500);

  const auto closed = parse_event(R"({"type":"closed","seq":9,"at":1,"reason":"no-first-move"})");
  CHECK(std::get<event::Closed>(closed.body).reason == CloseReason::no_first_move);
}

TEST_CASE("hints and the seats of outside engines read back") {
  // As above, these lines are for good.
  for (const char* text : {
           R"({"type":"seated","seq":2,"at":3,"side":2,)"
           R"("occupant":{"kind":"ai","level":8,"engine":"Stockfish 15.1"}})",
           R"({"type":"hinted","seq":5,"at":4,"side":1})",
       }) {
    CHECK(event_text(parse_event(text)) == text);
  }
}

TEST_CASE("every field and name that came after the first format reads back") {
  // As above, these lines are for good.
  for (const char* text : {
           R"({"type":"created","seq":1,"at":1,)"
           R"("host":{"id":"a","name":"Ann","guest":false,"bot":true},"rules":"house/1",)"
           R"("profile":"{}","position":"","sides":"135-246","rounds":40,"goal":0,)"
           R"("clock":{"days":14},"rated":true,"listed":false,"ready_check":false,"drawn":true})",
           R"({"type":"vacated","seq":3,"at":2,"side":2,"declined":true})",
           R"({"type":"stepped","seq":9,"at":1790000000000,"side":1,"action":"e2e4",)"
           R"("notation":"e4","clock_ms":0,"stand_in_level":3,"hurried":true,"excused_ms":12})",
           R"({"type":"stepped","seq":9,"at":7,"side":0,"action":"stop","notation":"stop",)"
           R"("clock_ms":null})",
           R"({"type":"taken-back","seq":14,"at":9,"steps":2,"clocks_ms":[9000,0]})",
           R"({"type":"presence-set","seq":15,"at":10,"side":6,"presence":"away"})",
           R"({"type":"account-changed","seq":4,"at":3,"was":"b",)"
           R"("account":{"id":"deleted","name":"Deleted player","guest":true}})",
           R"({"type":"closed","seq":9,"at":1,"reason":"declined","note":"later"})",
           R"({"type":"closed","seq":9,"at":1,"reason":"host"})",
           R"({"type":"closed","seq":9,"at":1,"reason":"expired"})",
           R"({"type":"closed","seq":9,"at":1,"reason":"aborted"})",
           R"({"type":"closed","seq":9,"at":1,"reason":"operator"})",
       }) {
    CHECK(event_text(parse_event(text)) == text);
  }
}

TEST_CASE("a damaged log is refused") {
  auto scene = chess_game();
  const Seq next = scene.table.seq() + 1;
  CHECK_THROWS(scene.table.apply({next + 1, 0, event::Resumed{}}));
  CHECK_THROWS(scene.table.apply({next, 0, event::Vacated{6}}));
  CHECK_THROWS(scene.table.apply({next, 0, event::TakenBack{1}}));
  CHECK_THROWS(scene.table.apply({next, 0, event::Stepped{1, "e2e5", "e5"}}));
  CHECK_THROWS(parse_event(R"({"type":"from-the-future","seq":5,"at":0})"));
}
