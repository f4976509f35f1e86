#include <doctest/doctest.h>

#include "tests/engine-core/cli/terminal.hpp"

using namespace sixfold;
using test::Run;
using test::Terminal;
namespace json = boost::json;

namespace {

constexpr std::string_view mate_in_one = "k7/8/1K6/8/8/8/8/7R w - -";

std::string fake(const std::string& behaviour) {
  return " program='" + test::source_path("tests/engine-core/chess/uci/fake_engine.sh") +
         "' arg=" + behaviour + " ";
}

}  // namespace

TEST_CASE_FIXTURE(Terminal, "best reports its telemetry, and takes the engine's options") {
  const auto found = report("best chess --position '" + std::string(mate_in_one) +
                            "' --depth 4 --threads 2 --option Evaluation=classical Hash=1");
  CHECK(found.at("mate") == 1);
  CHECK(found.at("depth_asked") == 4);
  CHECK(found.at("source") == "search");
  CHECK(found.at("evaluations").at("classical").as_int64() > 0);
  CHECK(field("best classic --nodes 300 --option method=greedy", "evaluations") == "null");
  refuses("best chess --option Hash", "NAME=VALUE");
  refuses("best chess --threads 0", "Threads needs a whole number");
  refuses("best chess --book absent.bin", "absent.bin");
}

TEST_CASE_FIXTURE(Terminal,
                  "opening and best use a book and names" * doctest::skip(test::no_data())) {
  const std::string book = " --book " + test::data_path("polyglot/lasker-trap.bin");
  const auto found = report("opening d4" + book + " --names " + test::data_path("eco"));
  CHECK(found.at("opening").at("eco") == "A40");
  CHECK(found.at("moves").at(0).at("notation") == "d5");
  CHECK(field("best chess d4" + book, "source") == "\"book\"");
  refuses("opening e4 e4", "action 2");
}

TEST_CASE_FIXTURE(Terminal, "tablebases reports coverage" * doctest::skip(test::no_data())) {
  CHECK(out("tablebases " + test::data_path("syzygy")).contains("35"));
  refuses("tablebases absent", "absent");
  refuses("tablebases " + test::data_path("syzygy") + " --position '4k3/pppp4/8/8/8/8/8/4K3 w'",
          "it has 6 pieces");
}

TEST_CASE_FIXTURE(Terminal, "a match prints its summary, and adds its games to a PGN file") {
  const std::string match = "match chess --first" + fake("sound") + "--second" + fake("illegal") +
                            "--random-plies 0 --games 2 --pgn games.pgn";
  const Run text = run(match);
  CHECK(text.out.contains("+2 =0 -0"));
  CHECK(text.err.contains("game 2: illegal-move by Fake illegal"));
  const auto summary = report(match + " --json");
  CHECK(summary.at("first").at("score").at("value") == 1.0);
  CHECK(summary.at("first").at("elo").at("value").is_null());
  CHECK(summary.at("players").at(1).at("faults").at("illegal-move") == 2);
  CHECK(std::ranges::count(out("pgn games.pgn"), '\n') == 4);
}

TEST_CASE_FIXTURE(Terminal, "a balance report counts every seat, and saved games replay") {
  const auto summary = report(
      "match asgard --balance --first method=greedy --rounds 10 --games 2 --json --save games");
  double wins = 0;
  for (const auto& seat : summary.at("seats").as_array()) {
    wins += seat.at("wins").at("value").as_double();
  }
  CHECK(wins == doctest::Approx(1));
  CHECK(summary.at("first").is_null());
  CHECK(summary.at("rounds").at("most").as_int64() <= 10);
  CHECK(field("replay games/2.json", "over") != "null");
  refuses("match asgard --save games", "not empty");
}

TEST_CASE_FIXTURE(Terminal, "a balance report calls the sides by their names") {
  const std::string chess = out("match chess --balance --games 1 --depth 1");
  CHECK(chess.contains("\nWhite              wins "));
  CHECK(chess.contains("\nBlack              wins "));
  const std::string teams =
      out("match classic --balance --sides 135v246 --first method=greedy --rounds 10 --games 1");
  CHECK(teams.contains("\nWhite, North, West wins "));
  CHECK(teams.contains("\nEast, Black, South wins "));
}

TEST_CASE_FIXTURE(Terminal, "a signal ends a match with its summary") {
  const Run result = run("match chess --both" + fake("sound") +
                         "--random-plies 0 --games 1000000 --json --pgn games.pgn & "
                         "until [ -s games.pgn ] || ! kill -0 $!; do sleep 0.01; done; "
                         "kill -TERM $!; wait $!");
  CHECK(result.status == 0);
  const auto summary = json::parse(result.out);
  CHECK(summary.at("stop") == "interrupted");
  CHECK(summary.at("games") == std::ranges::count(out("pgn games.pgn"), '\n'));
}

TEST_CASE_FIXTURE(Terminal, "a match refuses what it cannot do before it plays") {
  refuses("match chess --clock 5m", "--clock: a clock is");
  refuses("match chess --sprt 5,0", "ELO0 below ELO1");
  refuses("match chess --second program=./absent", "cannot start ./absent");
  refuses("match chess --first level=9", "the first player: Skill Level needs");
  refuses("match chess --openings absent.epd", "absent.epd");
  refuses("match chess --pgn absent/games.pgn", "cannot write");
  refuses("match chess --win-moves 3", "--win-score");
  refuses("match classic --pgn games.pgn", "chess only");
  refuses("match classic --balance --second level=1", "one player");
}

TEST_CASE_FIXTURE(Terminal, "names on the command line are understood in any letter case") {
  CHECK(out("PERFT Chess960 1 --Divide") == out("perft chess960 1 --divide"));
  CHECK(out("play CLASSIC/1 Resign:3") == out("play classic/1 resign:3"));
  CHECK(field("best Asgard --depth 1 --option METHOD=Greedy", "depth") == "1");
  CHECK(field("match CHESS --games 2 --json --both Depth=1 HASH=1", "games") == "2");
  refuses("bench eval --backend CUDA --module absent.so", "cuda back end cannot run");
}

TEST_CASE_FIXTURE(Terminal, "engines that the machine has no room for are refused with the cause") {
  const std::string limit = "ulimit -v 1000000; ";
  const auto refusal = [&](const std::string& arguments) {
    const Run result = run(arguments, limit);
    CHECK(result.status == 2);
    return result.err;
  };
  CHECK(refusal("best chess --option Hash=4096").contains("Hash cannot be 4096: that needs"));
  CHECK(refusal("best chess --threads 256").contains("Threads cannot be 256: that needs"));
  CHECK(refusal("match chess --both Hash=300 --concurrency 4").contains("lower Hash, Threads or"));

  const Run uci = run("uci", limit + "printf 'setoption name Hash value 4096\\ngo depth 1\\n' |");
  CHECK(uci.out.starts_with("info string Hash cannot be 4096: that needs"));
  CHECK(uci.out.contains("\nbestmove "));
}

TEST_CASE_FIXTURE(Terminal, "a suite names its misses, with our engine or another") {
  const std::string position(mate_in_one);
  write("suite.epd", position + " bm #1;\n" + position + " am Rh8; id \"perverse\";\n");
  const std::string text = out("suite suite.epd --depth 3");
  CHECK(text.starts_with("perverse: am Rh8, but found Rh8# (#1)\n"));
  CHECK(text.ends_with("solved 1 of 2\n"));
  CHECK(field("suite suite.epd --json --engine" + fake("die"), "solved") == "0");
}

TEST_CASE_FIXTURE(Terminal, "bench search counts the same nodes on every run") {
  const auto total = [this] {
    const std::string csv = out("bench search --quick --csv --peer ./peer");
    const std::string row = csv.substr(csv.rfind("total,"));
    const auto cells = split(row, ',');
    // The peer is this same engine, through UCI.
    CHECK(cells.at(2) == cells.at(5));
    return std::string(cells.at(2));
  };
  write("peer", "#!/bin/sh\nexec '" SIXFOLD_PROGRAM "' uci\n");
  chmod(path("peer").c_str(), 0700);
  CHECK(total() == total());
}
