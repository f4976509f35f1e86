#include <cstdlib>

#include <doctest/doctest.h>

#include "engine-core/chess/engine/options.hpp"
#include "engine-core/chess/uci/process.hpp"
#include "tests/engine-core/cli/terminal.hpp"

using namespace sixfold;
using test::Terminal;

namespace {

constexpr std::string_view back_rank_mate = "position fen k7/8/1K6/8/8/8/8/7R w - - 0 1\n";

/// Talks to the real program.
class Gui {
 public:
  /// Sends the lines, and returns all that comes up to the end of a line that starts with `last`.
  std::string ask(std::string_view lines, std::string_view last = "bestmove") {
    REQUIRE(engine_->send(lines));
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
    for (std::string heard;;) {
      const auto line = engine_->read_line(deadline);
      REQUIRE_MESSAGE(line.has_value(), heard);
      heard.append(*line).append("\n");
      if (line->starts_with(last)) return heard;
    }
  }

  std::string move(const std::string& lines) {
    const std::string heard = ask(lines);
    return std::string(words(std::string_view(heard).substr(heard.rfind("bestmove"))).at(1));
  }

  std::string told(const std::string& lines) { return ask(lines + "\nisready", "readyok"); }

 private:
  std::unique_ptr<uci::Process> engine_ = uci::Process::start(SIXFOLD_PROGRAM, {"uci"}).value();
};

bool no_python_chess() { return test::lacking(secure_getenv("SIXFOLD_PYTHON") != nullptr); }

}  // namespace

TEST_CASE_FIXTURE(Gui, "every option takes the default that it announces") {
  const std::string greeting = ask("uci", "uciok");
  CHECK(greeting.starts_with("id name Sixfold "));
  CHECK(greeting.contains("option name Skill Level type spin default 8 min 1 max 8\n"));
  for (const std::string_view line : split(greeting, '\n')) {
    const auto value = line.find(" default ");
    if (value == std::string_view::npos) continue;
    CHECK(told("set" + std::string(line.substr(0, line.find(" type "))) + " value " +
               std::string(words(line.substr(value)).at(1))) == "readyok\n");
  }
}

TEST_CASE_FIXTURE(Gui, "each kind of limit ends a search with a move") {
  for (const std::string limit : {"depth 2", "nodes 500", "movetime 5", "wtime 90 btime 90 winc 1",
                                  "wtime -20 btime 5 movestogo 1"}) {
    CHECK(move("position startpos\ngo " + limit).size() == 4);
  }
  CHECK(ask(std::string(back_rank_mate) + "go mate 1").contains("score mate 1 "));
  CHECK(ask("position startpos moves e2e4\r\ngo depth 4\r").contains(" ponder "));
}

TEST_CASE_FIXTURE(Gui, "searchmoves and MultiPV decide which lines are searched") {
  CHECK(move(std::string(back_rank_mate) + "go searchmoves h1h2 depth 3") == "h1h2");
  const std::string heard = ask("setoption name multipv value 3\nposition startpos\ngo depth 2");
  CHECK(heard.contains("multipv 3"));
  CHECK_FALSE(heard.contains("multipv 4"));
}

TEST_CASE_FIXTURE(Gui, "UCI_ShowWDL adds the chances to each score") {
  const std::string mate = std::string(back_rank_mate) + "go depth 2";
  CHECK_FALSE(ask(mate).contains("wdl"));
  told("setoption name UCI_ShowWDL value true");
  CHECK(ask(mate).contains("score mate 1 wdl 1000 0 0 nodes"));
  CHECK(ask("position fen 3qk3/pp6/8/8/8/8/PP6/4K3 w\ngo depth 2").contains(" wdl 0 0 1000 "));
}

TEST_CASE_FIXTURE(Gui, "UCI_Elo limits the search only with UCI_LimitStrength") {
  const std::string go = "position startpos\ngo depth 6";
  told("setoption name UCI_Elo value " + std::to_string(chess::StrengthLimit::min_elo));
  CHECK(ask(go).contains("info depth 6"));
  told("setoption name UCI_LimitStrength value true");
  CHECK_FALSE(ask(go).contains("info depth 3"));
  CHECK(told("setoption name UCI_Elo value 9000").contains("needs a whole number from"));
}

TEST_CASE_FIXTURE(Gui, "an analysis or a ponder search keeps its move until it is released") {
  for (const auto& [go, release] : {std::pair{"go infinite", "stop"},
                                    {"go ponder depth 1", "stop"},
                                    {"go ponder depth 1", "ponderhit"}}) {
    ask(std::string(back_rank_mate) + go, "info depth");
    for (int again = 0; again < 20; ++again) CHECK_FALSE(told("").contains("bestmove"));
    CHECK(move(release) == "h1h8");
  }
}

TEST_CASE_FIXTURE(Gui, "options and positions that come during a search wait for the next") {
  ask("go infinite", "info depth");
  CHECK_FALSE(told(std::string(back_rank_mate) + "setoption name Hash value 2\nucinewgame")
                  .contains("bestmove"));
  CHECK(move("stop") != "h1h8");
  CHECK(move("go depth 2") == "h1h8");
}

TEST_CASE_FIXTURE(Gui, "castling is written as the variant asks") {
  const std::string position =
      "position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1\ngo depth 1 searchmoves ";
  CHECK(move(position + "e1g1") == "e1g1");
  CHECK(move("setoption name UCI_Chess960 value true\n" + position + "e1h1") == "e1h1");
}

TEST_CASE_FIXTURE(Gui, "a position with no move, or a refused one, gets the null move") {
  CHECK(ask("position startpos moves f2f3 e7e5 g2g4 d8h4\ngo depth 1") ==
        "info depth 0 score mate 0\nbestmove 0000\n");
  CHECK(told("position startpos moves e2e4 e2e4").starts_with("info string position: move 2: "));
  CHECK(move("go depth 1") == "0000");
}

TEST_CASE_FIXTURE(Gui, "bad input is named, and the engine goes on") {
  CHECK(told("hello").starts_with("info string unknown command 'hello'"));
  CHECK(ask("joho isready", "readyok").contains("'joho'"));
  CHECK(told("setoption name Hash value lots").contains("'lots'"));
  CHECK(told("setoption name Hush value 1").contains("'Hush'"));
  CHECK(told("setoption").contains("expected"));
  CHECK(told("setoption name SyzygyPath value /no such/folder").contains("/no such/folder"));
  CHECK(told("position fen 8/8 w").contains("8 ranks"));
  CHECK(told("position").contains("expected"));
  const std::string heard = ask("position startpos\ngo nodes many depth 1 searchmoves e2e5");
  CHECK((heard.contains("'many'") && heard.contains("searchmoves: ")));
  CHECK(told("stop\nponderhit\neval").starts_with("info string eval classical "));
}

TEST_CASE_FIXTURE(Gui, "variety differs from game to game unless a seed is set") {
  const auto varies = [this] {
    const std::string game = "ucinewgame\nposition startpos\ngo depth 2";
    const std::string first = move(game);
    for (int again = 0; again < 40; ++again) {
      if (move(game) != first) return true;
    }
    return false;
  };
  told("setoption name Hash value 1\nsetoption name Variety Margin value 200");
  CHECK(varies());
  told("setoption name Seed value 7");
  CHECK_FALSE(varies());
}

TEST_CASE_FIXTURE(Terminal, "the end of input lets a search finish, and ends an analysis") {
  CHECK(run("uci", "printf 'go depth 5' |").out.contains("info depth 5 "));
  CHECK(run("uci", "echo go infinite |").out.contains("bestmove"));
  CHECK(run("uci", "printf 'go depth 99\\nquit\\n' |").status == 0);
}

TEST_CASE("a position may leave out fields of its FEN, or have more") {
  Gui gui;
  const std::string board = "position fen k7/8/1K6/8/8/8/8/7R";
  for (const char* fields : {"", " w", " w - -", " w - 0 1", " w 0 1", " w - - 0", " w - - 0 1 0",
                             " w - - 0 1 +0+0", " w - - bm h1h8;", " w - - bm Rh8; id \"one\";"}) {
    CAPTURE(fields);
    CHECK(gui.move(board + fields + "\ngo depth 2") == "h1h8");
    CHECK(gui.move(board + fields + " moves h1g1 a8b8\ngo depth 2") == "g1g8");
  }
  CHECK(gui.told(board + " w - - 0 1 7").contains("'7' is no part of a FEN"));
  CHECK(gui.told(board + " w KX - 0 1").contains("castling rights must be"));
}

TEST_CASE("moves that lack the word moves are refused, and not passed over") {
  Gui gui;
  for (const std::string start : {"startpos e2e4", "startpos e4 e5", "startpos move e2e4",
                                  "fen k7/8/1K6/8/8/8/8/7R w - - 0 1 move h1g1"}) {
    CAPTURE(start);
    CHECK(gui.told("position " + start).contains("expected moves before '"));
    CHECK(gui.move("go depth 1") == "0000");
  }
}

TEST_CASE("castling rights that need Chess960 are kept without UCI_Chess960") {
  Gui gui;
  CHECK(gui.told("position fen 4rkr1/4p1p1/8/8/8/8/8/6KR w H - 0 1").contains("need Chess960"));
  CHECK(gui.move("go depth 2") == "g1h1");
}

TEST_CASE("commands, options and values are understood in any letter case") {
  Gui gui;
  CHECK(gui.told("SetOption NAME hash VALUE 2\nsetoption name EVALUATION value Classical\n"
                 "setoption name ponder value TRUE\nsetoption name evalfile value <EMPTY>") ==
        "readyok\n");
  CHECK(gui.move("Position StartPos Moves f2f3 e7e5 g2g4\nGO Depth 2") == "d8h4");
}

TEST_CASE("python-chess plays, analyses and ponders with the engine" *
          doctest::skip(no_python_chess())) {
  const test::Run result =
      Terminal().run("", "\"$SIXFOLD_PYTHON\" '" +
                             test::source_path("tests/engine-core/cli/python_client.py") + "'");
  CHECK_MESSAGE(result.status == 0, result.err);
}
