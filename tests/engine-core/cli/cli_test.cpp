#include <doctest/doctest.h>

#include "tests/engine-core/cli/terminal.hpp"

using namespace sixfold;
using test::Run;
using test::Terminal;
namespace json = boost::json;

namespace {

constexpr std::string_view after_e4 =
    "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1\n";

}  // namespace

TEST_CASE_FIXTURE(Terminal, "perft prints the count alone on the last line") {
  CHECK(out("perft chess 3") == "8902\n");
  CHECK(out("perft chess 0") == "1\n");
  CHECK(out("perft chess960 4 --position '4k3/8/8/8/8/8/8/rR2K3 w B -'") == "21690\n");
  CHECK(out("perft classic 3 --position 'a11=1K,d44=1R,h88=4K 1 1 14 - 0,0,0,0,0,0 - -'") ==
        "5915\n");
  const std::string divided = out("perft chess 3 --divide");
  CHECK(divided.contains("e2e4: 600\n"));
  CHECK(divided.ends_with("\n8902\n"));
}

TEST_CASE_FIXTURE(Terminal, "moves, perft, play and best agree under all the rules") {
  const std::string listing = out("rules");
  const auto rows = split(trim(listing), '\n');
  CHECK(rows.size() == 7);
  for (const auto row : rows) {
    const std::string rules(words(row).at(0));
    INFO(rules);
    const std::string listed = out("moves " + rules);
    const auto actions = words(listed);
    CHECK(out("perft " + rules + " 1") == std::to_string(actions.size()) + "\n");
    CHECK(field("play " + rules, "legal") == std::to_string(actions.size()));

    const std::string best(report("best " + rules + " --depth 1").at("best").as_string());
    CHECK(std::ranges::count(actions, best) == 1);
    const json::object played = report(std::string("play ").append(rules).append(" ").append(best));
    const std::string readable(played.at("notation").at(0).as_string());
    CHECK(report(std::string("play ").append(rules).append(" '").append(readable) + "'") == played);
  }
}

TEST_CASE_FIXTURE(Terminal, "perft and moves apply no round limit, and play does") {
  const std::string late =
      " --position 'a11=1K,d44=1R,h88=4K 4 10 14 - 0,0,0,0,0,0 - -' --rounds 10";
  CHECK(out("perft classic 2" + late) == "196\n");
  CHECK(field("play classic h88h87" + late, "over") == "\"round-limit\"");
  const std::string past = " --position 'a11=1K,h88=4K 1 11 14 - 0,0,0,0,0,0 - -' --rounds 10";
  CHECK(std::ranges::count(out("moves classic" + past), '\n') == 7);
  refuses("play classic" + past, "past the limit");
  refuses("moves chess --rounds 10", "no round limit");
}

TEST_CASE_FIXTURE(Terminal, "perft and moves apply no draw rules, and play does") {
  const std::string drawn = " --position '8/8/1B6/2B5/1K6/8/2k5/8 w'";
  CHECK(std::ranges::count(out("moves chess" + drawn), '\n') == 16);
  const std::string divided = out("perft chess 1 --divide" + drawn);
  CHECK(std::ranges::count(divided, ':') == 16);
  CHECK(divided.ends_with(": 1\n16\n"));
  CHECK(field("play chess" + drawn, "legal") == "0");
}

TEST_CASE_FIXTURE(Terminal, "an empty value is refused") {
  for (const std::string option : {"--save", "--rules-file", "--position", "--sides"}) {
    refuses("play classic " + option + " ''", option + ": the value is empty");
  }
  refuses("moves chess --position ' '", "--position: the value is empty");
  refuses("bench --quick --peer ''", "--peer: the value is empty");
  refuses("rules ''", "RULES: the value is empty");
  refuses("pgn ''", "FILE: the value is empty");
}

TEST_CASE_FIXTURE(Terminal, "play reports the position, the notation and the end") {
  CHECK(out("play chess f3 e7e5 g4 Qh4") ==
        R"({"position":"rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3","legal":0,)"
        R"("notation":["f3","e5","g4","Qh4#"],"over":"checkmate","claim":null,"places":[2,1]})"
        "\n");
  CHECK(field("play chess Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", "claim") == "\"threefold\"");
  CHECK(field("play chess --position '7k/8/8/8/8/8/8/KR6 w - - 99 80' Rc1", "claim") ==
        "\"fifty-move\"");
  CHECK(field("play classic --sides 135 resign:3 resign:1", "places") == "[2,0,3,0,1,0]");
}

TEST_CASE_FIXTURE(Terminal, "best reports its search, with as many lines as asked") {
  const auto found = report("best chess --position '7k/8/6K1/8/8/8/8/R7 w' --depth 2 --top 3");
  CHECK(found.at("best") == "a1a8");
  CHECK(found.at("score") == 31'999);
  CHECK(found.at("depth") == 2);
  CHECK(found.at("nodes").as_int64() > 0);
  CHECK(found.at("time_ms").is_int64());
  CHECK(found.at("timed_out") == false);
  CHECK(found.at("lines").as_array().size() == 3);
  CHECK(field("best chess --time-ms 5", "timed_out") == "true");
}

TEST_CASE_FIXTURE(Terminal, "refused input exits with 2 and names its cause") {
  refuses("", "a command is required");
  refuses("dance", "dance");
  refuses("moves", "RULES is required");
  refuses("moves checkers", "no rules 'checkers'");
  refuses("moves chess --fast", "--fast");
  for (const std::string depth : {"-1", "two", "1.5", "0x2", "''", "99999999999999999999"}) {
    refuses("perft chess " + depth, "DEPTH");
  }
  refuses("best chess --level 9", "from 1 to 8");
  refuses("best chess --position '7k/5Q2/6K1/8/8/8/8/8 b'", "over");
  refuses("moves chess --position '8/8/8/8/8/8/8/K7 w'", "Black has no king");
  refuses("moves chess --sides 135", "sides 12");
  refuses("moves classic --rounds 5", "10 to 500");
  refuses("play chess e4 e5 Ke3", "action 3: 'Ke3' is illegal");
  refuses("play classic --pgn", "chess only");
  refuses("rules chess", "no parameters");
  refuses("pgn absent.pgn", "cannot read absent.pgn: No such file");
  refuses("pgn .", "Is a directory");
  refuses("replay /dev/zero", "over 16 MiB");
}

TEST_CASE_FIXTURE(Terminal, "help succeeds, and output that is lost does not") {
  CHECK(out("--help").contains("perft"));
  CHECK(out("best --help").contains("--time-ms"));
  CHECK(run("moves chess >/dev/full").status == 1);
}

TEST_CASE_FIXTURE(Terminal, "a saved game replays and goes on") {
  const std::string saved = out("play classic --sides 135 --rounds 20 resign:3 --save game.json");
  CHECK(out("replay game.json") == saved);
  CHECK(field("replay game.json stop --save game.json", "over") == "\"agreement\"");
  CHECK(field("replay game.json", "notation") == R"(["resign:3","stop"])");
  write("game.json", "{");
  refuses("replay game.json", "game.json: ");
}

TEST_CASE_FIXTURE(Terminal, "a refused action or a failed write leaves the saved game as it was") {
  CHECK_FALSE(out("play chess e4 --save game.json").empty());
  const std::string before = read("game.json");
  refuses("replay game.json e4 --save game.json", "illegal");
  CHECK(run("replay game.json e5 --save game.json", "trap '' XFSZ; ulimit -f 0;").status == 2);
  CHECK(read("game.json") == before);
  CHECK(run("--version >/dev/null", "ls;").out == "game.json\n");
  refuses("play chess --save absent/game.json", "cannot write absent/game.json");
  refuses("play chess --save .", "not a regular file");
}

TEST_CASE_FIXTURE(Terminal, "a printed profile is a rules file to change and play by") {
  json::object rules = report("rules classic");
  rules["id"] = "house/1";
  rules["pattern"] = {"PNNP", "PNNP", "PNNP", "PNKP"};
  write("house.json", json::serialize(rules));
  const std::string position =
      field("play house --rules-file house.json --save game.json", "position");
  CHECK(position.contains("1N"));
  CHECK_FALSE(position.contains("1Q"));
  CHECK(field("replay game.json", "position") == position);
  refuses("moves classic --rules-file house.json", "holds the rules 'house'");
}

TEST_CASE_FIXTURE(Terminal, "pgn prints every sound game and names each refused one") {
  write("games.pgn", "1. e4 *\n\n1. e5 *\n\n[Variant \"Atomic\"]\n*\n\n1. e2e4 *\n");
  const Run result = run("pgn games.pgn");
  CHECK(result.status == 2);
  CHECK(result.out == std::string(after_e4).append(after_e4));
  CHECK(result.err.contains("games.pgn: game 2, line 3: move 1. 'e5' is illegal"));
  CHECK(result.err.contains("game 3, line 5: the variant 'Atomic'"));
  CHECK(result.err.contains("refused 2 of 4 games"));
}

TEST_CASE_FIXTURE(Terminal, "a PGN with no game is refused by every command that reads one") {
  for (const std::string& text :
       {std::string(), std::string("\n{only a comment}\n"), std::string(4096, '\0')}) {
    write("none.pgn", text);
    refuses("pgn none.pgn", "none.pgn holds no games");
    refuses("pgn - --rewrite <none.pgn", "standard input holds no games");
    refuses("match chess --openings none.pgn", "none.pgn: it holds no openings");
  }
}

TEST_CASE_FIXTURE(Terminal, "the PGN that play prints reads back and rewrites as itself") {
  const std::string game = out("play chess e4 resign:2 --pgn");
  CHECK(game.ends_with("1. e4 1-0\n\n"));
  write("game.pgn", game);
  CHECK(out("pgn - <game.pgn") == after_e4);
  CHECK(out("pgn game.pgn --rewrite") == game);
}

TEST_CASE_FIXTURE(Terminal, "bench measures chess and the cube beside a peer") {
  write_peer("4085603");
  const std::string csv = out("bench perft --quick --csv --peer ./peer");
  const auto rows = words(csv);
  REQUIRE(rows.size() == 6);
  CHECK(rows[0] == "rules,position,depth,nodes,seconds,per_second,peer_per_second,ratio");
  CHECK(rows[2].starts_with("chess,kiwipete,4,4085603,"));
  CHECK(split(rows[3], ',').at(3) == trim(out("perft classic 3")));
  CHECK(trim(out("perft classic/1 3")) == "3177484");
  for (const auto row : rows) CHECK(std::ranges::count(split(row, ','), "") == 0);
}

TEST_CASE_FIXTURE(Terminal, "bench refuses a peer that counts otherwise, is silent or is absent") {
  write_peer("7");
  const Run result = run("bench --quick --peer ./peer");
  CHECK(result.status == 2);
  CHECK(result.err.contains("Mock counts 7 nodes where sixfold counts 4085603"));
  refuses("bench --quick --peer true", "did not answer");
  refuses("bench --quick --peer ./absent", "cannot start ./absent");
}
