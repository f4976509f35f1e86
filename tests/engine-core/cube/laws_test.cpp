// The board, the pieces and version 1 of the laws.
#include <doctest/doctest.h>

#include "engine-core/cube/perft.hpp"
#include "tests/engine-core/cube/positions.hpp"

namespace sixfold::cube::test {
namespace {

Position alone(const std::string& pieces) { return at("training/1", pieces + " 1 1 1 - - - -"); }
Position asgard(const std::string& pieces, const std::string& reserves = "-") {
  return at("asgard/1", pieces + " 1 1 123456 - - " + reserves + " -");
}

Position caged(const std::string& rest) { return at("classic/1", cage + "," + rest); }

TEST_CASE("g carries each side's frame to the next side's") {
  const Point uvw = {1, 2, 4};
  const std::array<Point, 6> expected = {
      {{1, 2, 4}, {3, 6, 5}, {2, 4, 1}, {6, 5, 3}, {4, 1, 2}, {5, 3, 6}}};
  for (const Side side : all_sides) {
    CHECK(cell_in_frame(side, uvw) == cell_at(expected[side - 1]));
    CHECK(frame_point(side, cell_at(expected[side - 1])) == uvw);
  }
}

TEST_CASE("each cube piece has its number of moves from the middle of an empty board") {
  CHECK(alone("d44=1R").count_actions() == 21);
  CHECK(alone("d44=1B").count_actions() == 64);
  CHECK(alone("d44=1Q").count_actions() == 85);
  CHECK(alone("d44=1K").count_actions() == 26);
  CHECK(alone("d44=1N").count_actions() == 24);
}

TEST_CASE("a cube slider stops at a friend, on a rival and before a king") {
  const auto position = alone("a11=1R,c11=1P,a31=2N,a13=2K");
  CHECK(from(position, "a11") == "a11a12 a11a21 a11a31 a11b11");
}

TEST_CASE("a cube pawn steps twice only from its home face and over an empty cell") {
  CHECK(from(alone("a81=1P"), "a81") == "a81a82 a81a83");
  CHECK(from(alone("a82=1P"), "a82") == "a82a83");
  CHECK(from(alone("a81=1P,a83=2N"), "a81") == "a81a82");
  CHECK(joined(legal(alone("a81=1P,a82=2N"))) == "pass");
}

TEST_CASE("a cube pawn captures on the eight cells around the one ahead") {
  const auto position =
      alone("d44=1P,c35=2N,d35=2N,e35=2N,c45=2N,d45=2N,e45=2N,c55=2N,d55=2N,e55=2N,e54=2N,e43=2N");
  CHECK(joined(legal(position)) == "d44c35 d44c45 d44c55 d44d35 d44d55 d44e35 d44e45 d44e55");
}

TEST_CASE("a cube pawn promotes in four ways, and stays a pawn in asgard") {
  CHECK(joined(legal(alone("c37=1P"))) == "c37c38b c37c38n c37c38q c37c38r");
  CHECK(cells(after(alone("c37=1P"), "c37c38n")) == "c38=1N");
  const auto stuck = after(asgard("c37=1P"), "c37c38 pass pass pass pass pass");
  CHECK(cells(stuck) == "c38=1P");
  CHECK(joined(legal(stuck)) == "pass");
}

TEST_CASE("a capture scores the points of the piece taken") {
  const std::array<int, 5> values = {1, 3, 7, 4, 10};
  for (const PieceType type : {pawn, knight, bishop, rook, queen}) {
    const auto position = after(alone(std::string("a11=1R,a14=4") + letter_of(type)), "a11a14");
    CHECK(points(position)[0] == values[type]);
    CHECK(cells(position) == "a14=1R");
  }
}

TEST_CASE("a pinned cube piece keeps to its line, and a king cannot back away along a check") {
  const auto pinned = at("classic/1", "a11=1K,c33=1Q,e55=4B,h18=4K 1 9 14 - - - -");
  CHECK(from(pinned, "c33") == "c33b22 c33d44 c33e55");
  const auto checked = at("classic/1", "b22=1K,e55=4B,h18=4K 1 9 14 - - - -");
  CHECK(from(checked, "b22a11").empty());
  CHECK(checked.count_actions() == 24);
}

TEST_CASE("a side with no move and no check passes") {
  const auto position = caged("a11=1K,h88=4K 1 9 14 - - - -");
  CHECK(joined(legal(position)) == "pass");
  CHECK(after(position, "pass").turn() == 4);
}

TEST_CASE("mate is judged on the mated side's own turn, and clears its army away") {
  const auto checked = after(caged("a11=1K,c88=4K,e88=5K,e31=4N,c27=5R 4 9 145 - - - -"), "e31c21");
  CHECK(checked.standing().in_play.contains(1));
  CHECK(after(checked, "c27c21").turn() == 1);
  const auto mated = after(checked, "e88e87");
  CHECK(mated.text().ends_with(" 4 10 45 1 0,0,0,20,0,0 - -"));
  CHECK(mated.board().army(1).empty());
}

TEST_CASE("mate scores for the checking side that stands closest before the mated one") {
  const auto mate = [](const std::string& checkers) {
    return after(caged("a11=1K,c88=4K,e88=2K,g88=6K," + checkers + " 6 9 1246 - - - -"), "g88g87");
  };
  CHECK(points(mate("c21=2N")) == Six{0, 20, 0, 0, 0, 0});
  CHECK(points(mate("c21=2N,b31=4N")) == Six{0, 0, 0, 20, 0, 0});
  CHECK(points(mate("c21=2N,b31=4N,a32=6N")) == Six{0, 0, 0, 0, 0, 20});
  CHECK(mate("c21=2N").turn() == 2);
  CHECK(mate("c21=2N").standing().round == 10);
}

TEST_CASE("a reprieve lasts three rounds and needs three sides") {
  const auto opening = after(start("classic/1", "123456"), "d31d33 h56d16");
  CHECK(opening.turn() == 3);
  CHECK(opening.count_actions() > 100);

  const auto reply = [](const std::string& rest) {
    return after(caged("a11=1K,c21=4N,g88=4K" + rest), "g88g87");
  };
  CHECK(reply(",e88=2K 4 2 124 - - - -").count_actions() == 7);
  CHECK(reply(",e88=2K 4 3 124 - - - -").standing().in_play.text() == "24");
  CHECK(reply(" 4 1 14 - - - -").over());
}

TEST_CASE("the last elimination leaves the board and the side to move as they are") {
  const auto before = caged("a11=1K,c21=4N,g88=4K 4 9 14 - 30,0,0,0,0,0 - -");
  const auto position = after(before, "g88g87");
  CHECK(position.standing().ending == Ending::last_standing);
  CHECK(position.text().starts_with("a11=1K,"));
  CHECK(position.text().ends_with(" 1 10 4 1 30,0,0,20,0,0 - -"));
  CHECK(places(position) == Six{2, 0, 0, 1, 0, 0});
  CHECK(perft(position, 1) == 0);
}

TEST_CASE("the round limit is judged before mate, and perft ignores it") {
  const auto last = at("classic/1", cage + ",a11=1K,c21=4N,g88=4K 4 10 14 - - - -", 10);
  const auto position = after(last, "g88g87");
  CHECK(position.standing().ending == Ending::round_limit);
  CHECK(places(position) == Six{1, 0, 0, 1, 0, 0});
  CHECK(perft(at("classic/1", "a11=1K,h88=4K 4 10 14 - - - -", 10), 2) == 49);
}

TEST_CASE(
    "equal points share the better place, and the latest to fall comes first among the fallen") {
  auto position = at("classic/1", "a11=1K,h88=3K,a81=4K 1 9 134 25 9,50,9,4,0,0 - -");
  position.stop();
  CHECK(position.standing().ending == Ending::agreement);
  CHECK(places(position) == Six{1, 5, 1, 3, 4, 0});
}

TEST_CASE("a side that resigns on its turn passes the turn on, and otherwise leaves it") {
  auto position = after(start("classic/1", "135"), "c31c32");
  position.eliminate(1);
  CHECK(position.text().ends_with(" 3 1 35 1 0,0,0,0,0,0 - -"));
  CHECK(position.layout().stacks.size() == 32);
  position.undo();
  position.eliminate(3);
  CHECK(position.text().ends_with(" 5 1 15 3 0,0,0,0,0,0 - -"));
}

TEST_CASE("a resignation that uncovers a mate eliminates the side to move as well") {
  auto position = caged("a11=1K,d11=2P,g11=4R,e88=2K,g88=4K 1 9 124 - - - -");
  position.eliminate(2);
  CHECK(position.over());
  CHECK(places(position) == Six{2, 3, 0, 1, 0, 0});
  CHECK(points(position)[3] == 20);
}

TEST_CASE("in training each action is a round, bystanders attack, and mate scores nothing") {
  CHECK(after(start("training/1", "1"), "c31c32 c32c33").standing().round == 3);
  const auto boxed = after(alone(cage + ",a11=1K,g86=1P"), "g86g87");
  CHECK(from(boxed, "a11").empty());
  const auto refused =
      read_position(find_profile("training/1"), cage + ",a11=1K,c21=4N 1 1 1 - - - -");
  CHECK(refused.error().message == "the game is already over: White is mated");
}

TEST_CASE("a move into the core stacks, stops sliders, and frees only the top piece") {
  const auto position = asgard("a33=1R,c33=2N1B3Q,d33=1N");
  CHECK(from(position, "a33c33") == "a33c33");
  CHECK(from(position, "a33d33").empty());
  CHECK(from(position, "c33").empty());
  CHECK(cells(after(position, "a33c33")) == "c33=2N1B3Q1R,d33=1N");
  CHECK(cells(after(position, "pass pass c33c34")) == "a33=1R,c33=2N1B,d33=1N,c34=3Q");
}

TEST_CASE("a pawn steps on to any core stack, and aslant only on to a rival's top piece") {
  CHECK(from(asgard("c31=1P,c33=2N"), "c31") == "c31c32 c31c33");
  CHECK(from(asgard("c32=1P,c33=1N,d33=1N2N,c43=2N1N"), "c32") == "c32c33 c32d33");
}

TEST_CASE("knockback goes to the first empty home slot of the type, else to the reserve") {
  const auto take = [](const std::string& pieces) {
    return at("asgard/1", pieces + " 4 1 123456 - - - -");
  };
  CHECK(cells(after(take("a11=1R,a18=4R"), "a18a11")) == "a11=4R,d51=1R");
  CHECK(cells(after(take("a11=1R,d51=2P,a18=4R"), "a18a11")) == "a11=4R,d51=2P,e51=1R");
  CHECK(cells(after(take("e11=1K,e31=4R"), "e31e11")) == "e11=4R,e31=1K");
  CHECK(after(take("a11=1K,e31=2P,a18=4R"), "a18a11").text() ==
        "a11=4R,e31=2P 5 1 123456 - 0,0,0,0,0,0 1K -");
}

TEST_CASE("a reserve piece is restored to any empty home slot of its type") {
  const auto position = asgard("d41=2P", "1N2R");
  CHECK(joined(legal(position)) == "N@e41 pass");
  CHECK(after(position, "N@e41").text() == "d41=2P,e41=1N 2 1 123456 - 0,0,0,0,0,0 2R -");
}

TEST_CASE("an anchor needs the target's type in the stack and its side on top") {
  CHECK(asgard("d33=1Q").anchors(1) == 1);
  CHECK(asgard("d33=1R").anchors(1) == 0);
  CHECK(asgard("d33=1Q2P").anchors(1) == 0);
  CHECK(asgard("d33=1Q2P1R").anchors(1) == 1);
  CHECK(points(after(asgard("d33=1Q,c31=1P"), "c31c33 pass")) == Six{2, 0, 0, 0, 0, 0});
}

TEST_CASE("twelve anchors win by assembly if they last until the side's turn begins") {
  const std::string eleven =
      "c33=1P,d33=1Q,e33=1K,f33=1P,c43=1P,d43=1N,e43=1N,f43=1P,c53=1P,d53=1R,e53=1R";
  const auto twelve = after(at("asgard/1", eleven + ",f51=1P,d38=4R 1 1 123456 - 0,99,0,0,0,0 - -"),
                            "f51f53 pass pass");
  const auto won = after(twelve, "pass pass pass");
  CHECK(won.standing().ending == Ending::assembly);
  CHECK(places(won) == Six{1, 2, 3, 3, 3, 3});
  CHECK_FALSE(after(twelve, "d38d33 pass pass").over());
}

TEST_CASE("elimination takes a side out of stacks and reserves, and forfeits its layer turns") {
  auto position = at("rubik/1", "a11=2P,c33=2N3B2R1Q2P 1 1 123456 - - 1P2Q 333333");
  position.eliminate(2);
  CHECK(position.text() == "c33=3B1Q 1 1 13456 2 0,0,0,0,0,0 1P 303333");
}

TEST_CASE("a layer turn follows the right-hand rule and carries whole stacks") {
  const auto position = at("rubik/1", "c43=2N3B,c14=4P 1 1 123456 - - - 100000");
  CHECK(cells(after(position, "X3+")) == "c51=4P,c64=2N3B");
  CHECK(cells(after(position, "Y4+")) == "c14=4P,c46=2N3B");
  CHECK(cells(after(position, "Z3+")) == "e33=2N3B,c14=4P");
  CHECK(cells(after(position, "Z3-")) == "d63=2N3B,c14=4P");
  CHECK(cells(after(position, "Z3h")) == "f53=2N3B,c14=4P");
  CHECK(after(position, "Z8+").text() == "c43=2N3B,c14=4P 2 1 123456 - 0,0,0,0,0,0 - 000000");
  CHECK(joined(legal(after(position, "Z8+ pass pass pass pass pass"))) == "pass");
}

constexpr std::string_view hodge_kings = "b86=1K,h62=3K,f28=5K,h18=2K,a88=4K,h81=6K";

TEST_CASE("a hodge move is made by three armies, and a capture scores once") {
  const auto position =
      at("hodge/1",
         std::string(hodge_kings) + ",a12=1R,a21=3R,b11=5R,a15=2N,a51=4N,e11=6N 1 9 12 - - - -");
  const auto taken = after(position, "a12a15");
  CHECK(cells(taken) == "e11=5R,a51=3R,h81=6K,h62=3K,a15=1R,b86=1K,h18=2K,f28=5K,a88=4K");
  CHECK(points(taken) == Six{3, 0, 0, 0, 0, 0});
}

TEST_CASE("hodge allies block each other, and no move ends on the main diagonal") {
  const auto position =
      at("hodge/1", std::string(hodge_kings) + ",a12=1Q,a21=3Q,b11=5Q 1 9 12 - - - -");
  CHECK(from(position, "a12a21").empty());
  CHECK(from(position, "a12a11").empty());
  CHECK(from(position, "a12b22").empty());
  CHECK(from(position, "a12c32") == "a12c32");
}

}  // namespace
}  // namespace sixfold::cube::test
