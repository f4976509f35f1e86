#include <doctest/doctest.h>

#include "tests/engine-core/cube/positions.hpp"

namespace sixfold::cube::test {
namespace {

std::string setup_refusal(std::string_view rules, std::string_view text, int rounds = 0) {
  const auto position = read_position(find_profile(rules), text, rounds);
  if (position) return "accepted";
  CHECK(position.error().code == ErrorCode::invalid_setup);
  return position.error().message;
}

std::string refusal(const Position& position, std::string_view text) {
  const auto action = read_action(position, text);
  return action ? "accepted"
                : std::string(name(action.error().code)) + ": " + action.error().message;
}

std::string notation(const Position& position, std::string_view text) {
  return action_notation(position, accepted(read_action(position, text)));
}

struct Refused {
  std::string_view rules;
  std::string_view position;
  std::string_view message;
};

TEST_CASE("each unlawful cube set-up is refused with its cause") {
  for (const auto& [rules, position, message] : std::initializer_list<Refused>{
           {"classic/1", "a11=1K,h88=4K,c33=1P,c33=4P 1 1 14 - - - -",
            "the cell c3.L3 is named twice"},
           {"classic/1", "a11=1K,h88=4K,c33=1P4P 1 1 14 - - - -",
            "there is a stack on c3.L3, and these rules have none"},
           {"asgard/1", "b33=1P4P 1 1 123456 - - - -",
            "there is a stack on b3.L3, outside the core"},
           {"classic/1", "a11=1K,h88=4K 1 1 14 - - 1P -",
            "there is a reserve, and these rules have none"},
           {"asgard/1", "- 1 1 123456 - - - 333333",
            "there are layer turns, and these rules have none"},
           {"classic/1", "a11=1K,h88=4K 2 1 14 - - - -", "East is to move and is not in play"},
           {"classic/1", "a11=1K,h88=4K 1 1 14 4 - - -", "Black is both in play and eliminated"},
           {"classic/1", "a11=1K,h88=4K 1 0 14 - - - -",
            "the round is 0, and must be 1 to 1000000000"},
           {"classic/1", "a11=1K,h88=4K 1 1 14 - 0,0,-1,0,0,0 - -", "North has negative points"},
           {"training/1", "- 1 1 1 - 2147483647,0,0,0,0,0 - -",
            "White has more than 1000000000 points"},
           {"classic/1", "a11=1K,h88=4K,c33=2P 1 1 14 - - - -",
            "East has pieces and is not in play"},
           {"asgard/1", "- 1 1 12345 6 - 6P -", "South has pieces and is not in play"},
           {"classic/1", "a11=1K,h88=4K,c31=4P 1 1 14 - - - -",
            "the pawn on c3.L1 stands where it would have promoted"},
           {"classic/1", "a11=1K,h88=4K,c33=4K 1 1 14 - - - -", "Black has more than one king"},
           {"asgard/1", "c33=1K2P 1 1 123456 - - 1K -", "White has more than one king"},
           {"classic/1", "a11=1K 1 1 14 - - - -", "Black has no king"},
           {"training/1", "- 1 1 14 - - - -", "Black has no seat under these rules"},
           {"hodge/1",
            "b86=1K,h62=3K,f28=5K,h18=2K,a88=4K,h81=6K,a12=1R,a21=3R,b11=5N 1 1 12 - - - -",
            "the threefold symmetry needs White's knight on a1.L2, to match b1.L1; "
            "the threefold symmetry needs West's rook on b1.L1, to match a2.L1"},
           {"classic/1", "a11=1K 1 1 1 4 - - -",
            "the game is already over: too few sides are in play"},
           {"asgard/1",
            "c33=1P,d33=1Q,e33=1K,f33=1P,c43=1P,d43=1N,e43=1N,f43=1P,c53=1P,d53=1R,e53=1R,f53=1P "
            "1 1 123456 - - - -",
            "the game is already over: White has won by assembly"}}) {
    CAPTURE(position);
    CHECK(setup_refusal(rules, position) == message);
  }
  CHECK(setup_refusal("classic/1", "a11=1K,h88=4K 1 61 14 - - - -", 60) ==
        "the game is already over: round 61 is past the limit of 60");
  CHECK(setup_refusal("classic/1", "a11=1K,h88=4K 1 1 14 - - - -", 9) ==
        "the round limit is 9, and must be 10 to 500");
}

TEST_CASE("a cube set-up holds 128 pieces, reserves included, and no more") {
  std::string reserves;
  for (int i = 0; i < 127; ++i) reserves += "1P";
  CHECK(setup_refusal("asgard/1", "c33=2Q 1 1 123456 - - " + reserves + " -") == "accepted");
  CHECK(setup_refusal("asgard/1", "c33=2Q2Q 1 1 123456 - - " + reserves + " -") ==
        "there are 129 pieces, and the most is 128");
}

TEST_CASE("a cube set-up's refusal lists every problem") {
  CHECK(setup_refusal("classic/1", "a11=1K,a11=1K 2 0 14 - - - -") ==
        "the cell a1.L1 is named twice; White has more than one king; Black has no king; "
        "East is to move and is not in play; the round is 0, and must be 1 to 1000000000");
  CHECK(setup_refusal("classic/1", "a19=1K,h88=4X 7 x 11 - 1,2 - 33") ==
        "'a19=1K' is not a cell with its pieces, such as d41=1N; "
        "'h88=4X' is not a cell with its pieces, such as d41=1N; "
        "'7' is not a side to move, 1 to 6; 'x' is not a round number; "
        "'11' is not a list of sides in play, such as 135; "
        "'1,2' is not the points of six sides, such as 9,0,31,4,0,7; "
        "'33' is not the layer turns of six sides, such as 302100");
  CHECK(setup_refusal("classic/1", "a11=1K 1") == "a position has 8 fields, and this has 2");
  CHECK(setup_refusal("classic/1", std::string(29, ',') + "x 1 1 14 - - - -")
            .ends_with("and 10 more"));
}

TEST_CASE("a cube position reads the same with a BOM, line breaks, spaces and any cell order") {
  CHECK(at("rubik/1",
           "\xEF\xBB\xBF e6.L8=4K ,\r\n D41=1N, c33=1P3P\t3 12 6431 25  9, 0,31,4,0,7 "
           "4Q1P1P 302100\r\n")
            .text() == "d41=1N,c33=1P3P,e68=4K 3 12 1346 25 9,0,31,4,0,7 1P1P4Q 302100");
}

TEST_CASE("a waiting side may stand in check, and a mated side to move is eliminated") {
  CHECK(setup_refusal("classic/1", "a11=1K,a15=1R,a18=4K 1 1 14 - - - -") == "accepted");
  CHECK(at("classic/1", "a11=1K,h12=4R,b13=4R,a23=4R,b23=4R,c21=4N,e88=2K,g88=4K 1 9 124 - - - -")
            .text()
            .ends_with(" 2 9 24 1 0,0,0,20,0,0 - -"));
}

TEST_CASE("cube text past its size limit is refused unread") {
  CHECK(read_layout(std::string(max_position_text + 1, ' ')).error().code == ErrorCode::too_large);
  CHECK(refusal(start("classic/1", "14"), std::string(max_action_text + 1, 'a')) ==
        "too-large: an action has at most 64 bytes");
}

TEST_CASE("cube actions are written as people read them") {
  const auto classic = at("classic/1", "a11=1K,d41=1N,e43=4P,c37=1P,d48=4R,h88=4K 1 9 14 - - - -");
  CHECK(notation(classic, "d41e43") == "Nd4.L1xe4.L3");
  CHECK(notation(classic, "d41c43") == "Nd4.L1-c4.L3");
  CHECK(notation(classic, "c37c38q") == "c3.L7-c3.L8=Q");
  CHECK(notation(classic, "c37d48n") == "c3.L7xd4.L8=N");
  const auto rubik = at("rubik/1", "d41=1N,e43=4P 1 1 123456 - - 1P 333333");
  CHECK(notation(rubik, "d41e43") == "Nd4.L1-e4.L3");
  CHECK(notation(rubik, "P@c31") == "P@c3.L1");
  CHECK(notation(rubik, "Z3h") == "Z3h");
  CHECK(notation(rubik, "pass") == "pass");
}

TEST_CASE("cube actions are read in any letter case, with or without their marks") {
  const auto position = at("rubik/1", "b41=1B 1 1 123456 - - 1B 333333");
  for (const auto* text : {"b41c51", "B41C51", "Bb41c51", "bb4.l1-c5.l1", " b4.L1xc5.L1+\r\n"}) {
    CHECK(action_text(accepted(read_action(position, text))) == "b41c51");
  }
  CHECK(action_text(accepted(read_action(position, "b@d6.L1"))) == "B@d61");
  CHECK(action_text(accepted(read_action(position, "x1H"))) == "X1h");
  CHECK(action_text(accepted(read_action(position, "Pass"))) == "pass");
}

TEST_CASE("text that is no cube action is malformed") {
  const auto position = start("rubik/1", "123456");
  for (const auto* text : {"", "e2e4", "d41", "d41e49", "d41e43=", "d41e43z", "Z9+", "Z3", "P@",
                           "@c31", "passe", "d41 e43", "\xFF"}) {
    CAPTURE(text);
    CHECK(refusal(position, text).starts_with("malformed-action: "));
  }
}

TEST_CASE("an illegal cube action is refused with the reason") {
  const auto check = [](const Position& position, std::string_view text, const std::string& why) {
    CHECK(refusal(position, text) == "illegal-action: " + why);
  };
  const auto classic =
      at("classic/1", "a11=1K,b22=1N,f66=4B,h81=1R,h71=1P,h72=4N,c37=1P,h88=4K 1 9 14 - - - -");
  check(classic, "d44d45", "there is no piece on d4.L4");
  check(classic, "f66e55", "the piece on f6.L6 is Black's, and it is White's turn");
  check(classic, "Qh81g81", "the piece on h8.L1 is a rook, not a queen");
  check(classic, "h81g71", "a rook cannot move from h8.L1 to g7.L1");
  check(classic, "h81h51", "the way to h5.L1 is blocked");
  check(classic, "h81h71", "h7.L1 holds a friendly pawn");
  check(classic, "h81h88", "a king cannot be captured");
  check(classic, "h71h73", "the pawn's way to h7.L3 is blocked");
  check(classic, "h71g72", "a pawn moves aslant only on to a rival's piece");
  check(classic, "b22c42", "the king would be in check");
  check(classic, "c37c38", "the pawn must promote to a knight, bishop, rook or queen");
  check(classic, "c37c38k", "the pawn must promote to a knight, bishop, rook or queen");
  check(classic, "h81g81q", "this move does not promote");
  check(classic, "pass", "a side may pass only when it has no move");
  check(classic, "P@c31", "these rules have no reserves");
  check(classic, "Z3+", "these rules have no layer turns");

  const auto rubik = at("rubik/1", "c31=2N 1 1 123456 - - 1P 033333");
  check(rubik, "N@d41", "there is no knight in the reserve");
  check(rubik, "P@c31", "c3.L1 is not an empty home slot for a pawn");
  check(rubik, "Z3+", "no layer turns are left");

  const auto hodge = start("hodge/1", "12");
  check(hodge, "c13c23", "linked armies' moves are written as White's, here c3.L1-c3.L2");
  check(hodge, "c31c33", "all three armies would land on c3.L3");
}

}  // namespace
}  // namespace sixfold::cube::test
