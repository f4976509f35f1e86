#include <doctest/doctest.h>

#include "engine-core/game/diagram/chess_diagram.hpp"
#include "engine-core/game/diagram/cube_diagram.hpp"
#include "engine-core/game/diagram/threats.hpp"
#include "tests/engine-core/game/diagram/diagrams.hpp"

namespace sixfold::diagram::test {
namespace {

ChessDiagram chess_diagram(const std::string& fen) {
  return dynamic_cast<ChessDiagram&>(*drawn("chess", fen));
}

std::string pieces_of(const Diagram& diagram) {
  const std::string text = diagram.text();
  return std::string(words(text)[0]);
}

TEST_CASE("an unlawful position is read, and its problems are listed") {
  const std::string fen = "P7/8/8/8/8/8/8/KK5R w - - 0 1";
  CHECK(drawn("chess", fen)->text() == fen);
  CHECK(moves(*drawn("chess", fen), at("a8")).empty());
  CHECK(problems({rules("chess"), fen}) ==
        std::vector<std::string>{"White has 2 kings.", "Black has no king.",
                                 "No pawn can stand on the first or last rank: a8."});
  CHECK(problems({rules("chess")}).empty());
  CHECK_FALSE(read_diagram({rules("chess"), "8/8 w"}));

  const std::string stack = "a11=1R2R 1 1 1 - 0,0,0,0,0,0 - -";
  CHECK(drawn("training", stack)->top(at("a11"))->side == 2);
  CHECK(problems({rules("training"), stack}).size() == 1);
}

TEST_CASE("an edit that names nothing of the rules changes nothing") {
  for (const char* key : {"chess", "hodge"}) {
    const auto diagram = drawn(key);
    diagram->place(512, {1, 'Q'});
    diagram->place(20, {7, 'Q'});
    diagram->place(20, {1, 'X'});
    diagram->remove(-1);
    diagram->move(18, 512);
    diagram->set_turn(0);
    CHECK(diagram->text() == drawn(key)->text());
  }
}

TEST_CASE("a right to castle needs its king and rook at home") {
  ChessDiagram diagram = chess_diagram("r3k3/8/8/8/8/8/8/R3K2R w KQ");
  REQUIRE(diagram.castling().size() == 3);
  CHECK(diagram.castling()[1].king_side);
  CHECK_FALSE(diagram.castling()[2].held);
  diagram.set_castling(at("a8"), true);
  diagram.set_castling(at("h8"), true);
  diagram.move(at("h1"), at("h2"));
  CHECK(diagram.text() == "r3k3/8/8/8/8/8/7R/R3K3 w Qq - 0 1");
  diagram.remove(at("e8"));
  CHECK(diagram.castling().size() == 1);
}

TEST_CASE("premoves look through pieces, castle and promote") {
  ChessDiagram diagram = chess_diagram("4k3/1P6/8/8/8/8/4P3/4KB1R b K");
  CHECK(diagram.premove_targets(at("e2")) == cells("d3 e3 f3 e4"));
  CHECK(diagram.premove_targets(at("e1")) == cells("d1 f1 g1 h1 d2 e2 f2"));
  diagram.premove(at("f1"), at("b5"), 'Q');
  diagram.premove(at("e1"), at("g1"), 'Q');
  diagram.premove(at("b7"), at("a8"), 'N');
  diagram.premove(at("e2"), at("e5"), 'Q');
  CHECK(diagram.text() == "N3k3/8/8/1B6/8/8/4P3/5RK1 b - - 0 1");
}

TEST_CASE("pieces stack in the core, and replace each other elsewhere") {
  const auto diagram = drawn("asgard");
  diagram->clear();
  for (const int cell : cells("c33 a11")) {
    diagram->place(cell, {1, 'P'});
    diagram->place(cell, {1, 'R'});
  }
  CHECK(pieces_of(*diagram) == "a11=1R,c33=1P1R");
  CHECK(diagram->view().sides[0].anchors == 1);
  diagram->remove(at("c33"));
  CHECK(pieces_of(*diagram) == "a11=1R,c33=1P");
}

TEST_CASE("edits keep the symmetry of linked armies") {
  const auto diagram = drawn("hodge");
  diagram->place(at("a23"), {3, 'Q'});
  diagram->remove(at("c31"));
  diagram->move(at("d41"), at("b23"));
  CHECK(diagram->view().pieces.size() == 96);
  CHECK(problems({rules("hodge"), diagram->text()}).empty());
}

TEST_CASE("a layer turns freely, as it does in play") {
  CubeDiagram diagram = dynamic_cast<CubeDiagram&>(*drawn("classic"));
  diagram.turn_layer("X3-");
  diagram.turn_layer("X9-");
  const auto game = game::test::played({rules("rubik/1")}, "X3-");
  CHECK(pieces_of(diagram) == pieces_of(*drawn("rubik", game->position())));
  CHECK(diagram.turn() == 1);
}

}  // namespace
}  // namespace sixfold::diagram::test
