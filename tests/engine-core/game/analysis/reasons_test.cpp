#include "engine-core/game/analysis/reasons.hpp"

#include <doctest/doctest.h>

#include "tests/engine-core/game/games.hpp"

namespace sixfold::analysis {
namespace {

struct Drawn {
  std::string_view key;
  std::string position;
  std::string sides;
  std::optional<int> rounds;

  [[nodiscard]] std::unique_ptr<game::Game> game() const {
    return game::test::played({game::test::rules(key), position, sides, rounds});
  }

  /// Of actions in either form, with spaces between them.
  [[nodiscard]] SearchLine line(std::string_view actions, std::optional<int> mate = {}) const {
    SearchLine line{.mate = mate};
    const auto at = game();
    for (const auto text : words(actions)) {
      const auto step = at->play(text);
      if (!step) FAIL(step.error().message);
      line.actions.push_back(step->action);
    }
    return line;
  }

  [[nodiscard]] std::string why(std::string_view action) const {
    return reason_for(*game(), line(action));
  }
  [[nodiscard]] std::string why_not(std::string_view played, std::string_view best) const {
    return reason_against(*game(), line(played), line(best));
  }
};

Drawn chess_at(const std::string& fen) { return {"chess", fen}; }

/// White to move against North and West, with kings in far corners.
Drawn three_sides(const std::string& pieces, const std::string& points = "0,0,0,0,0,0") {
  return {"classic", "a21=1K,h17=3K,b88=5K," + pieces + " 1 10 135 - " + points + " - -"};
}

Drawn asgard_at(const std::string& pieces) {
  return {"asgard", pieces + " 1 10 123456 - 0,0,0,0,0,0 - -"};
}

TEST_CASE("a capture is called safe or defended only if it is") {
  CHECK(chess_at("4k3/8/8/3b4/8/8/8/3RK3 w").why("Rxd5") == "takes a bishop and is safe there");
  CHECK(chess_at("4k3/8/4p3/3b4/8/8/8/3RK3 w").why("Rxd5") == "takes a bishop");
  CHECK(chess_at("3rk3/8/8/3b4/8/8/3R4/3RK3 w").why("Rxd5") ==
        "takes a bishop and is defended there");
  CHECK(three_sides("e11=1R,e14=3B").why("e11e14") == "takes a bishop and is safe there");
  CHECK(three_sides("e11=1R,e14=3B,e74=5R").why("e11e14") == "takes a bishop");
}

TEST_CASE("chess moves are named for what they do") {
  CHECK(chess_at("").why("Nf3") == "develops a knight");
  CHECK(chess_at("").why("a3").empty());
  CHECK(chess_at("4k3/8/8/8/8/8/8/4K2R w K").why("O-O") == "castles");
  CHECK(chess_at("r3k3/8/8/3N4/8/8/P7/4K3 w").why("Nc7+") ==
        "forks Black's king and rook, and is safe there");
  CHECK(chess_at("4k3/8/8/2p5/3Q4/8/8/4K3 w").why("Qd1") ==
        "saves your queen from Black's pawn on c5");
  CHECK(chess_at("3rk3/8/8/8/3N4/8/2P5/4K3 w").why("c3") == "defends your knight on d4");
  CHECK(chess_at("7k/8/6K1/8/8/8/8/R7 w").why("Ra8#") == "gives checkmate");
  const Drawn mating = chess_at("7k/8/5K2/8/8/8/8/R7 w");
  CHECK(reason_for(*mating.game(), mating.line("Kg6", 2)) == "forces mate in 2");
}

TEST_CASE("a fork by a pawn that can be taken in passing is none") {
  CHECK(chess_at("4k3/8/8/2r1r3/8/8/3P4/K7 w").why("d4").starts_with("forks two of Black's rooks"));
  CHECK(chess_at("4k3/8/8/2r1r3/4p3/8/3P4/K7 w").why("d4").empty());
}

TEST_CASE("a mistake says what it allows or misses") {
  CHECK(chess_at("4k3/8/5n2/8/8/8/8/3QK3 w").why_not("Qd5 Nxd5", "Qd4") ==
        "leaves your queen to Black's knight on f6");
  CHECK(chess_at("4k3/8/8/3b4/8/8/8/3RK3 w").why_not("Kf2", "Rxd5") ==
        "misses Rxd5, which takes a bishop and is safe there");
  CHECK(chess_at("r3k3/7p/8/3N4/8/8/8/4K3 b").why_not("h6 Nc7+", "Kd7") ==
        "allows Nc7+, which forks your king and rook");
  CHECK(chess_at("7k/8/6K1/8/8/8/8/5Q2 w").why_not("Qf7", "Qf8#") == "draws by stalemate");
  CHECK(three_sides("d11=1Q,e43=3N").why_not("d11d41", "d11d21") ==
        "leaves your queen to North's knight on e4.L3");
}

TEST_CASE("a piece is not left to a pinned rival, an ally, or a side that will not move again") {
  CHECK(three_sides("d11=1Q,e43=3N").why_not("d11d41", "d11d21").starts_with("leaves"));
  const Drawn pinned{"classic",
                     "a21=1K,e47=3K,b88=5K,d11=1Q,e43=3N,e42=5R 1 10 135 - 0,0,0,0,0,0 - -"};
  CHECK_FALSE(pinned.why_not("d11d41", "d11d21").starts_with("leaves"));

  const Drawn allied{
      "classic",
      "a21=1K,h17=3K,b88=5K,h83=2K,a68=4K,f88=6K,d11=1Q,e43=3N 1 10 123456 - 0,0,0,0,0,0 - -",
      "135v246"};
  CHECK_FALSE(allied.why_not("d11d41", "d11d21").starts_with("leaves"));

  Drawn late{"classic", "a21=1K,h17=3K,b88=5K,d11=3Q,e43=1N 3 10 135 - 0,0,0,0,0,0 - -"};
  CHECK(late.why_not("d11d41", "d11d21") == "leaves your queen to White's knight on e4.L3");
  late.rounds = 10;
  CHECK_FALSE(late.why_not("d11d41", "d11d21").starts_with("leaves"));
}

TEST_CASE("the core and the goal are named with what they score") {
  CHECK(three_sides("d41=1R").why("d41d43") ==
        "enters the core for 1 point a turn and is safe there");
  CHECK(three_sides("d43=1R").why_not("d43d41", "d43d44") ==
        "leaves the core at a cost of 1 point a turn");
  CHECK(three_sides("d41=1R,c33=1P,c43=1P,c53=1P").why("d41d43").empty());
  CHECK(three_sides("e11=1R,e14=3B", "75,0,0,0,0,0").why("e11e14") ==
        "takes a bishop and reaches the goal of 80 points");
}

TEST_CASE("anchors are made, covered and uncovered") {
  CHECK(asgard_at("d51=1R").why("d51d53") == "makes an anchor on d5.L3 and is safe there");
  CHECK(asgard_at("e41=1Q,e46=4R").why("e41e46") ==
        "cancels Black's anchor on e4.L6 and is safe there");
  CHECK(asgard_at("a11=1K,e46=4R1Q").why_not("e46e41", "pass") ==
        "uncovers Black's anchor on e4.L6");
}

TEST_CASE("an assembly is threatened, stopped or allowed") {
  const std::string seven = "c36=4P,c46=4P,c56=4P,c66=4P,f36=4P,f46=4P,f56=4P";
  CHECK(asgard_at(seven + ",f66=4P,c31=1R").why("c31c36") ==
        "stops Black's assembly and cancels Black's anchor on c3.L6");
  CHECK(asgard_at(seven + ",f66=4P,c31=1R").why_not("pass", "c31c36") ==
        "leaves Black enough anchors to win by assembly");
  Drawn next = asgard_at(seven + ",f66=4P,c31=3R");
  next.position.replace(next.position.find(" 1 10"), 2, " 3");
  CHECK(next.why_not("pass", "c31c36") == "lets Black win by assembly");
  CHECK(asgard_at(seven + ",f67=4P,c31=1R").why_not("pass", "c31c36") ==
        "lets Black threaten an assembly");
  CHECK(asgard_at("c33=1P,c43=1P,c53=1P,c63=1P,f33=1P,f43=1P,f53=1P,f62=1P").why("f62f63") ==
        "threatens to win by assembly and makes an anchor on f6.L3");
}

TEST_CASE("a layer turn counts the anchors that it makes and breaks") {
  const Drawn at{"rubik", "c43=1N,d43=1P,e33=1P,d46=4R,e46=4R 1 10 123456 - 20,0,0,0,0,0 - 111111"};
  CHECK(at.why("Z6h") == "costs your rivals 2 anchors");
  CHECK(at.why_not("X1+", "pass") == "spends 20 points on a layer turn");
}

TEST_CASE("a mate of a side that is not next may yet be undone, and is answered by a retreat") {
  const auto mating = game::test::played({game::test::rules("classic")}, "d31d33");
  CHECK(reason_for(*mating, {.actions = {"h56d16"}}).contains("mates North"));
  mating->play("h56d16").value();
  CHECK(reason_for(*mating, {.actions = {mating->legal_actions().front().action}})
            .starts_with("takes your mated king home"));
}

}  // namespace
}  // namespace sixfold::analysis
