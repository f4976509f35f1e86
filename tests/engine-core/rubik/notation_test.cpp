#include "engine-core/rubik/turns.hpp"
#include "tests/engine-core/rubik/formulas.hpp"

namespace sixfold::rubik::test {
namespace {

std::string standard(int size, std::string_view text, Lowercase lowercase = Lowercase::slice) {
  return moves_text(size, moves_of(size, text, lowercase));
}

std::string coordinate(int size, std::string_view text) {
  return moves_text(size, moves_of(size, text), Notation::coordinate);
}

TEST_CASE("the faces have the coordinate forms of the format") {
  CHECK(coordinate(7, "R L U D F B") == "X7' X1 Y7 Y1' Z7' Z1");
  CHECK(coordinate(3, "Rw2 M") == "X2x2 X3x2 X2");
  CHECK(standard(5, "Z5x2") == "F2");
  CHECK(standard(11, "Z5x2") == "5B2");
  CHECK(standard(11, "7F2") == "5B2");
  CHECK(standard(4, "Z4x2Y3X1'") == "F2 2U L'");
}

TEST_CASE("x2 is a half turn of a coordinate layer only straight after it") {
  CHECK(standard(4, "X2") == "2L");
  CHECK(standard(4, "X2x2") == "2L2");
  CHECK(standard(4, "X2 x2") == "2L x2");
  CHECK(standard(4, "X2x") == "2L x");
}

TEST_CASE("digits straight after a move are its amount") {
  CHECK(standard(4, "RUR'U'") == "R U R' U'");
  CHECK(standard(4, "R2U") == "R2 U");
  CHECK(standard(4, "R 2U") == "R 2U");
  CHECK(standard(4, "R2' U'2 F3 D3' L4 B0 B5") == "R2 U2 F' D B");
  CHECK(standard(4, "R99999999999999999999999") == "R'");
}

TEST_CASE("blocks, slices and rotations are read") {
  CHECK(standard(6, "Rw 3Rw 2R 3r Rr' (Uu)2 1R 6Rw") == "Rw 3Rw 2R 3Rw Rw' Uw Uw R x");
  CHECK(standard(6, "2-3Rw") == "3Rw R'");
  CHECK(standard(5, "M E S") == "3R' 3U' 3F");
  CHECK(standard(3, "2R 2U 2F x y' z2") == "M' E' S x y' z2");
}

TEST_CASE("a lower-case letter is a slice from the 4x4 up, unless the reader is set to wide") {
  CHECK(standard(3, "r") == "Rw");
  CHECK(standard(4, "r") == "2R");
  CHECK(standard(4, "r", Lowercase::wide) == "Rw");
  CHECK(standard(4, "Rr", Lowercase::wide) == "Rw");
  CHECK(parse_moves(4, "U r")->depends_on_lowercase);
  CHECK_FALSE(parse_moves(3, "r")->depends_on_lowercase);
  CHECK_FALSE(parse_moves(4, "Rr 3r x")->depends_on_lowercase);

  const std::string_view parity = "r2 B2 U2 l U2 r' U2 r U2 F2 r F2 l' B2 r2";
  const std::string rest = std::string(12, 'F') + std::string(16, 'D');
  CHECK(facelets(after(4, parity)).starts_with("UUUUUUUUUUUUUFFURRRRRRRRRRRRRRRRFUUF" + rest));
  CHECK(facelets(after(4, moves_of(4, parity, Lowercase::wide)))
            .starts_with("UUUUUUUUUUUUFFFFLLLRRRRRRRRRRRRRUUUU" + rest));
}

TEST_CASE("groups, commutators and conjugates nest") {
  CHECK(standard(3, "(R U)3'") == "U' R' U' R' U' R'");
  CHECK(standard(3, "[R, U]") == "R U R' U'");
  CHECK(standard(3, "[F: R U]") == "F R U F'");
  CHECK(standard(3, "[F: [R, U]]'") == "F U R U' R' F'");
  CHECK(standard(3, "D ((R)2 U)2 () (F)0") == "D R R U R R U");
}

TEST_CASE("text copied from a page is read") {
  CHECK(standard(3, "\uFEFFR\u2019\u00A0U\u2032 # F\r\nD // [\rB\u2018") == "R' U' D B'");
  CHECK(standard(3, " // nothing").empty());
}

TEST_CASE("a group is repeated as tutorials write it") {
  const std::string thrice = standard(3, "F (U R U' R')3 F'");
  for (const std::string repeat :
       {"x3", " x3",  " x 3",    "x 3",       "X3",       " X3",   " X 3",
        "*3", " * 3", "\u00D73", " \u00D7 3", "^3",       " ^ 3",  "\u00B3",
        " 3", " 3x",  "3\u00D7", " 3 times",  "\u00A0x3", " (x3)", "(\u00D73)"}) {
    CAPTURE(repeat);
    CHECK(standard(3, "F (U R U' R')" + repeat + " F'") == thrice);
    CHECK(standard(3, "F [U, R]" + repeat + " F'") == thrice);
  }
  for (const std::string count : {"3", "3 ", "3x", "3 x ", "3*", "3\u00D7"}) {
    CAPTURE(count);
    CHECK(standard(3, "F " + count + "(U R U' R') F'") == thrice);
  }
  CHECK(standard(3, "F(URU'R')x3F'") == thrice);
  CHECK(standard(3, "(R U)' x3") == "U' R' U' R' U' R'");
  CHECK(standard(3, "(R U)^-1 (F D)\u207B\u00B9") == "U' R' D' F'");
  CHECK(standard(3, "(R)*2 (U) x 2 (F)X2 (D)x1") == "R R U U F F D");
  CHECK(standard(3, "2(R) 2(U)'") == "R R U' U'");
  CHECK(standard(3, "((R)x3 U) x 2") == "R R R U R R R U");
  CHECK(moves_of(2, "(R U)X12").size() == 24);
}

TEST_CASE("a rotation or a layer after a group keeps its meaning") {
  CHECK(standard(3, "(R U) x2 F") == "R U x2 F");
  CHECK(standard(3, "(R U)x (R U)x' (R U)x2'") == "R U x R U x' R U x2");
  CHECK(standard(3, "(R U) (x2) F D (x')") == "R U x2 F D x'");
  CHECK(standard(3, "(R U)2 x3") == "R U R U x'");
  CHECK(standard(3, "(R U)\nx3 F") == "R U x' F");
  CHECK(standard(3, "R U x3 F") == "R U x' F");
  CHECK(standard(5, "(R U) x 3Rw (F) 2R (F) 2-3Rw") == "R U x 3Rw F 2R F 3Rw R'");
  CHECK(standard(3, "(X1 Y3) X3") == "L U R'");
  CHECK(standard(3, "(R U) X3 Z1") == "R U R' B");
  CHECK(standard(3, "(R U) X3'") == "R U R");
  CHECK(standard(3, "R3(U F)") == "R' U F");
}

TEST_CASE("a repeat that could be something else is refused, with both ways to write it") {
  check_refused(parse_moves(3, "(R U)x2"),
                "column 6: 'x2' could repeat the group or turn the whole cube; write *2 to repeat, "
                "or put a space before x2 to turn");
  check_refused(parse_moves(3, "(R U) X2"), "'X2' could repeat the group or turn a layer");
  check_refused(parse_moves(3, "(R U)3x F"), "'3x' could repeat the group or also turn");
  check_refused(parse_moves(3, "(R U) 3 (F D)"), "the group before it or the one after");
  check_refused(parse_moves(3, "R U R' U' x6"), "'x6' could repeat moves or turn the whole cube");
  check_refused(parse_moves(3, "R U R' U' (x6)"), "'(x6)' repeats only a group");
  check_refused(parse_moves(3, "3(R U)x4"), "has a count on both sides");
  check_refused(parse_moves(3, "R U *3"), "'*' repeats only a group");
  check_refused(parse_moves(3, "(R U)* F"), "'*' needs the number of times");
  check_refused(parse_moves(3, "R [u2] F"), "'[u2]' could turn a layer or");
}

TEST_CASE("a timer's numbers, times and comments are passed over") {
  for (const char* text :
       {"R U/*212*/ F2", "/* a\nb */R/**/U F2", "R@0 U@212 F2@540", "1. 12.34 R U F2",
        "12.34 R U F2", "7) R U F2", "1. R U\r\n2. F2", "1.\nR U\n2.\n\n3. F2", "3. (9.87)\tR U F2",
        "4. DNF(1:02.34)   R U F2", "4. (DNF) R U F2", "\uFEFF5. 14.34+[pop] R U F2",
        "6. 12.34   R U F2   @2030-01-02 03:04:05\n"}) {
    CAPTURE(text);
    CHECK(standard(3, text) == "R U F2");
  }
  CHECK(standard(4, "2R U\n(R\n2U) D") == "2R U R 2U D");
  check_refused(parse_moves(3, "1. 12.34 R U\n2. 11.20 F"),
                "line 2, column 1: '2. 11.20' begins the scramble of another solve");
  check_refused(parse_moves(3, "R /* U"), "column 3: '/*' begins a comment that is never closed");
}

TEST_CASE("raised amounts, plain square brackets and inner slices are read") {
  CHECK(standard(4, "R\u00B2 U R\u00B22U F^2 D^-1 L'\u00B2") == "R2 U R2 2U F2 D' L2");
  CHECK(standard(3, "F [R U R' U'] F'") == "F R U R' U' F'");
  CHECK(standard(3, "m e' s2") == "M E' S2");
  CHECK(after(4, "m2") == after(4, "2R2 2L2"));
  CHECK(after(5, "m e s") == after(5, "2-4Lw 2-4Dw 2-4Fw"));
  check_refused(parse_moves(4, "M2"), "m turns all its inner layers");
  check_refused(parse_moves(2, "m"), "needs a layer");
}

TEST_CASE("facelets are read in colour letters") {
  CHECK(parse_facelets("WGWG rrrr GYGY\r\nYBYB\u00A0OOOO WBWB").value() == after(2, "R"));
  check_refused(parse_facelets("WGWG RRRR FDFD"), "facelet 9 is 'F'; write them all as faces");
  check_refused(parse_facelets("UU\u00D7"), "facelet 3 is '\u00D7'");
}

TEST_CASE("an error gives its cause and its place") {
  const auto refused = [](int size, std::string_view text, std::string_view message) {
    check_refused(parse_moves(size, text), message);
  };
  refused(3, "R U 2'", "line 1, column 5: '2'' is an amount with no move");
  refused(3, "U' 4L2 U 4L2", "column 4: '4L' needs a layer that the 3x3 cube does not have");
  refused(11, "Z52", "'Z52' needs a layer that the 11x11");
  refused(3, "0R", "needs a layer");
  refused(3, "X0", "needs a layer");
  refused(3, "R X'", "column 3: 'X' needs a layer, as in X1");
  refused(4, "M", "needs a middle layer");
  refused(5, "3-2Rw", "is not a range");
  refused(3, "2x", "takes no number");
  refused(3, "R''", "column 3: ''' is a prime with no move");
  refused(3, "R\r\nU\u2019 Q", "line 2, column 4: 'Q' is not a move");
  refused(3, "R (U (F)", "column 3: '(' is never closed");
  refused(3, "R U)", "column 4: ')' closes no bracket");
  refused(3, "[R, U)", "column 6: ')' closes no bracket");
  refused(3, "R, U", "column 2: ',' belongs only");
  refused(3, "[R, U, F]", "column 6: ',' belongs only");

  const NotationError error = parse_moves(3, "R\u2019 12Rw2").error();
  CHECK(error.offset == 5);
  CHECK(error.length == 4);
}

TEST_CASE("a formula has at most a million moves and a hundred levels") {
  CHECK(moves_of(3, "((R U)1000)500").size() == max_formula_moves);
  check_refused(parse_moves(3, "((R U)1000)500 F"), "column 16: 'F' takes the formula past");
  check_refused(parse_moves(3, "(R)99999999999999999999"), "past 1000000 moves");
  check_refused(parse_moves(3, "[(R)600000: U]"), "past 1000000 moves");
  check_refused(parse_moves(3, "((R)600000)0 ((R)600000)0"), "past 1000000 moves");
  CHECK(standard(3, std::string(100, '(') + "R" + std::string(100, ')')) == "R");
  check_refused(parse_moves(3, std::string(100'000, '(')), "column 101");
}

TEST_CASE("what is written reads back at every size, under either reading") {
  for (int size = min_size; size <= max_size; ++size) {
    CAPTURE(size);
    const Moves moves = random_blocks(size, size, 100);
    const Cube cube = after(size, moves);
    for (const Notation notation : {Notation::standard, Notation::coordinate}) {
      const auto again = parse_moves(size, moves_text(size, moves, notation)).value();
      CHECK(after(size, again.moves) == cube);
      CHECK_FALSE(again.depends_on_lowercase);
    }
    const Moves turns = standard_turns(size, moves);
    CHECK(moves_of(size, moves_text(size, turns)) == turns);
  }
}

}  // namespace
}  // namespace sixfold::rubik::test
