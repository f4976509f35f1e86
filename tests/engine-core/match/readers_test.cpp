#include <set>
#include <sstream>

#include <doctest/doctest.h>

#include "engine-core/match/openings.hpp"
#include "engine-core/match/player_spec.hpp"
#include "engine-core/match/suite.hpp"
#include "tests/support/files.hpp"

using namespace sixfold;
using namespace sixfold::match;

namespace {

std::string position() { return "k7/8/1K6/8/8/8/8/7R w - - "; }

Result<std::vector<Problem>> suite(const std::string& text) {
  std::istringstream stream(text);
  return read_suite(stream, chess::Variant::standard);
}

Result<std::vector<Opening>> openings(const std::string& text) {
  std::istringstream stream(text);
  return read_openings(stream, game::find_rules("chess").value());
}

Result<PlayerSpec> player(const std::vector<std::string>& words,
                          game::Family family = game::Family::chess) {
  return read_player(family, words, {.depth = 7});
}

}  // namespace

TEST_CASE("a time control reads back as it was written") {
  for (const char* text : {"5+0.05", "40/60", "0.5", "10/1.25+2"}) {
    CHECK(to_text(read_time_control(text).value()) == text);
  }
  CHECK(read_time_control("5+0.05")->increment_ms == 50);
  for (const char* text : {"", "0", "5+", "+1", "-5", "5+-1", "0/5", "1/2/3", "5s", "nan", "1e9"}) {
    CHECK_FALSE(read_time_control(text));
  }
}

TEST_CASE("a player's own limits replace the common ones") {
  CHECK(player({})->limits.depth == 7);
  const Limits own = player({"nodes=5"})->limits;
  CHECK(own.nodes == 5);
  CHECK_FALSE(own.depth);
}

TEST_CASE("settings go to our engine under any spelling, or to an outside one as they are") {
  const auto own = player({"level=3", "king-safety=FALSE", "Evaluation=classical"}).value();
  CHECK(own.own.level == 3);
  CHECK_FALSE(own.own.settings.chess.switches.king_safety);
  CHECK(own.own.settings.chess.evaluation == chess::Evaluation::classical);
  CHECK(player({"method=greedy"}, game::Family::cube)->own.settings.cube.method ==
        cube::Method::greedy);

  const auto launch = player({"UCI_Elo=9", "program=x", "arg=--a=b", "option.depth=2"})->outside;
  CHECK(launch->arguments == std::vector<std::string>{"--a=b"});
  CHECK(launch->options == decltype(launch->options){{"UCI_Elo", "9"}, {"depth", "2"}});
}

TEST_CASE("a bad setting is refused with its cause") {
  CHECK(player({"Hash"}).error().message.contains("NAME=VALUE"));
  CHECK(player({"Hash=0"}).error().message.contains("from 1 to"));
  CHECK(player({"Hush=1"}).error().message.contains("the options are Hash"));
  CHECK(player({"MultiPV=2"}).error().message.contains("no option"));
  CHECK(player({"BookFile=absent.bin"}).error().message.contains("absent.bin"));
  CHECK(player({"SyzygyPath=absent"}).error().message.contains("absent"));
  CHECK(player({"arg=x"}).error().message.contains("needs a program"));
  CHECK(player({"program=x"}, game::Family::cube).error().message.contains("only chess"));
}

TEST_CASE("a suite asks for best moves, moves to avoid and mates") {
  const auto problems = suite(position() + "bm Rh8# Rh7; id \"a; b\";\n" + position() +
                              "0 1 am Rh7;\n" + position() + "bm #2;\n" + position() + "dm 1")
                            .value();
  REQUIRE(problems.size() == 4);
  CHECK(problems[0].id == "a; b");
  CHECK(problems[0].solved_by({.actions = {"h1h7"}}));
  CHECK_FALSE(problems[0].solved_by({.actions = {"h1h6"}}));
  CHECK(problems[1].id == "line 2");
  CHECK(problems[1].solved_by({.actions = {"h1h6"}}));
  CHECK_FALSE(problems[1].solved_by({.actions = {"h1h7"}}));
  CHECK(problems[2].solved_by({.actions = {"h1h8"}, .mate = 1}));
  CHECK_FALSE(problems[2].solved_by({.actions = {"h1h8"}, .mate = -1}));
  CHECK_FALSE(problems[2].solved_by({.actions = {"h1h8"}}));
  CHECK_FALSE(problems[3].solved_by({.actions = {"h1h8"}, .mate = 2}));
}

TEST_CASE("a broken suite is refused by line") {
  CHECK(suite("# note\n\n" + position() + "bm Qh8;").error().message.starts_with("line 3: "));
  CHECK(suite(position() + "id \"x\";").error().message.contains("no bm"));
  CHECK(suite(position() + "bm #x;").error().message.contains("'#x'"));
  CHECK(suite(position() + "bm Rh8; id \"x").error().message.contains("closing quote"));
  CHECK(suite("\n").error().message.contains("no positions"));
}

TEST_CASE("openings read alike with a byte-order mark or CRLF") {
  for (const std::string& text :
       {position() + "hmvc 3; fmvn 9;\r\n\r\n", "[FEN \"" + position() + "3 9\"]\r\n\r\n*\r\n"}) {
    for (const std::string& saved : {text, "\xEF\xBB\xBF" + text}) {
      const auto read = openings(saved).value();
      REQUIRE(read.size() == 1);
      CHECK(read[0].position == position() + "3 9");
    }
  }
  CHECK(openings("1. e4 e5 *")->at(0).actions == std::vector<std::string>{"e2e4", "e7e5"});
  CHECK(openings("1. f3 e5 2. g4 Qh4# 0-1").error().message.contains("game 1: the game is over"));
  CHECK(openings("").error().message.contains("no openings"));
}

TEST_CASE("each opening is picked once before any again, in the order of its seed") {
  const auto all = openings("1. a3 * 1. b3 * 1. c3 * 1. d3 * 1. e3 * 1. f3 * 1. g3 *").value();
  const auto order = [&all](std::uint64_t seed) {
    const OpeningPicker picker({game::find_rules("chess").value()}, all, 0, seed);
    std::string files;
    for (int set = 0; set < 7; ++set) files += picker.pick(set).value()->steps()[0].action[0];
    return files;
  };
  const std::string first = order(1);
  CHECK(std::set(first.begin(), first.end()).size() == 7);
  CHECK(order(1) == first);
  CHECK(order(2) != first);
}

TEST_CASE("the public suites and openings load" * doctest::skip(test::no_data())) {
  for (const auto& [name, size] :
       {std::pair{"tactics/wacnew.epd", 300U}, std::pair{"mate/mates2000.epd", 2000U}}) {
    CHECK(suite(test::read_file(test::data_path(name))).value().size() == size);
  }
  for (const char* name : {"openings/8moves_v3-500.epd", "openings/8moves_v3-500.pgn"}) {
    CHECK(openings(test::read_file(test::data_path(name))).value().size() == 500);
  }
}
