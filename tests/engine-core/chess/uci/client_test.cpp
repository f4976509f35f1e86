#include "engine-core/chess/uci/client.hpp"

#include <doctest/doctest.h>

#include "engine-core/chess/fen.hpp"
#include "engine-core/chess/notation.hpp"
#include "tests/support/files.hpp"

using namespace sixfold;
using namespace std::chrono_literals;
using Failure = uci::Process::Failure;

namespace {

uci::Launch fake(const std::string& behaviour, const std::string& argument = "0") {
  return {test::source_path("tests/engine-core/chess/uci/fake_engine.sh"), {behaviour, argument}};
}

chess::History start(chess::Variant variant = chess::Variant::standard) {
  return chess::History(chess::parse_fen(chess::start_fen, variant).value());
}

/// Longer than any test should need, on the busiest machine.
constexpr auto ample = 60s;

}  // namespace

TEST_CASE("an engine gives its name, its options and its search") {
  const auto engine = uci::Client::start(fake("sound", "-25")).value();
  CHECK(engine->name() == "Fake sound");
  CHECK(engine->offers("skill level"));
  CHECK_FALSE(engine->offers("Skill"));
  const SearchResult result = engine->search(start(), {.depth = 3}).value();
  CHECK(result.lines.at(0).actions == std::vector<std::string>{"g1f3"});
  CHECK(result.lines.at(0).score == -25);
  CHECK(result.depth == 3);
  CHECK(result.nodes == 70);
}

TEST_CASE("options, the game's moves and every limit reach the engine") {
  const test::TemporaryFolder folder;
  uci::Launch launch = fake("record", folder.path() + "/heard");
  launch.options = {{"Skill Level", "4"}};
  const auto engine = uci::Client::start(launch).value();
  chess::History game = start();
  game.play(chess::parse_move(game.current(), "Nf3").value());
  REQUIRE(engine->new_game());
  REQUIRE(engine->search(game, {.depth = 5, .nodes = 9, .clock = {{60'000, 50, 7}}}));
  CHECK(
      test::read_file(folder.path() + "/heard") ==
      "uci\nsetoption name Skill Level value 4\nisready\nucinewgame\nisready\nposition fen " +
          std::string(chess::start_fen) +
          " moves g1f3\ngo wtime 60000 btime 60000 winc 50 binc 50 movestogo 7 depth 5 nodes 9\n");
}

TEST_CASE("an engine that is absent, ends at once or lacks an option does not start") {
  CHECK(uci::Client::start({"./absent"}).error().message.contains("cannot start ./absent"));
  CHECK(uci::Client::start(fake("stillborn")).error().message.contains("has ended"));
  uci::Launch launch = fake("sound");
  launch.options = {{"Hash", "1"}};
  CHECK(uci::Client::start(launch).error().message.contains("has no option 'Hash'"));
  launch.options = {{"Skill Level", "1\nquit"}};
  CHECK(uci::Client::start(launch).error().message.contains("line end"));
}

TEST_CASE("Chess960 is refused of an engine that does not offer it") {
  const auto engine = uci::Client::start(fake("sound")).value();
  CHECK(engine->search(start(chess::Variant::chess960), {}).error().message.contains("Chess960"));
}

TEST_CASE("babble is passed over, and a line is cut where it stops being legal") {
  const auto engine = uci::Client::start(fake("babble")).value();
  const SearchResult result = engine->search(start(), {.depth = 2}).value();
  REQUIRE(result.lines.size() == 1);
  CHECK(result.lines[0].actions == std::vector<std::string>{"g1f3", "e7e5"});
  CHECK(result.lines[0].mate == 3);
  CHECK(result.depth == 2);
}

TEST_CASE("an illegal move is refused by name") {
  const auto engine = uci::Client::start(fake("illegal")).value();
  const Error error = engine->search(start(), {.depth = 1}).error();
  CHECK(error.code == ErrorCode::illegal_action);
  CHECK(error.message.contains("'a1a8'"));
  CHECK_FALSE(engine->failure());
}

TEST_CASE("an engine that dies, hangs or never stops talking fails, and says how") {
  const auto failure = [](const std::string& behaviour, std::chrono::milliseconds patience) {
    const auto engine = uci::Client::start(fake(behaviour)).value();
    CHECK_FALSE(engine->search(start(), {.time_ms = 1}, patience));
    return engine->failure();
  };
  CHECK(failure("die", ample) == Failure::ended);
  CHECK(failure("endless-line", ample) == Failure::endless_line);
  CHECK(failure("hang", 20ms) == Failure::silent);
  CHECK(failure("endless-info", 20ms) == Failure::silent);
}

TEST_CASE("an engine is told to stop when its time is up or the search is cancelled") {
  const auto engine = uci::Client::start(fake("wait-for-stop")).value();
  CHECK(engine->search(start(), {.time_ms = 1}, ample));
  const std::atomic<bool> cancel = true;
  CHECK(engine->search(start(), {.depth = 50, .cancel = &cancel}, ample));
}
