#include <boost/json/parse.hpp>

#include "engine-core/rubik/files/state_file.hpp"
#include "engine-core/rubik/history.hpp"
#include "engine-core/rubik/replay.hpp"
#include "engine-core/rubik/scramble.hpp"
#include "engine-core/rubik/simplify.hpp"
#include "tests/engine-core/rubik/formulas.hpp"
#include "tests/support/files.hpp"

namespace sixfold::rubik::test {
namespace {

TEST_CASE("the cube and the replay both give each vector's facelets") {
  const auto vectors = boost::json::parse(
      sixfold::test::read_file(sixfold::test::source_path("tests/vectors/rubik-moves.json")));
  REQUIRE(vectors.as_array().size() == 42);
  for (const auto& vector : vectors.as_array()) {
    const auto size = static_cast<int>(vector.at("size").as_int64());
    const std::string formula(vector.at("moves").as_string());
    const std::string expected(vector.at("facelets").as_string());
    INFO(size, ": ", formula);
    CHECK(facelets(after(size, formula)) == expected);
    CHECK(facelets(replayed(Cube(size), moves_of(size, formula))) == expected);
  }
}

TEST_CASE("the replay agrees with the cube at every size") {
  for (int size = min_size; size <= max_size; ++size) {
    CAPTURE(size);
    const Moves moves = random_blocks(size, size, 60);
    const Cube cube = after(size, moves);
    CHECK(replayed(Cube(size), moves) == cube);
    CHECK(solves(cube, inverse(moves)));
    CHECK_FALSE(solves(cube, {}));
  }
}

TEST_CASE("the replay passes a cube held any way, and no move that the cube lacks") {
  CHECK(solves(Cube(3), moves_of(3, "x y")));
  CHECK_FALSE(solves(Cube(3), moves_of(3, "M")));
  CHECK_FALSE(solves(Cube(3), moves_of(4, "R R'")));
}

TEST_CASE("state hashes are those of the format's examples") {
  const auto hash = [](int size, std::string_view text) { return state_hash(after(size, text)); };
  CHECK(hash(2, "") == "8bb136983f08460a816abd814271300cce90100c8c22235a658a0e5dc164cb62");
  CHECK(hash(2, "X2'") == "df3384d1d22a7b8a898ac67bf93279328adda825643c3ffac7ce334adff75851");
  CHECK(hash(3, "") == "f5c96ca26313ce5fa20bb8ce14678e5ecab1b3a657e222ad50be597001a1ec9e");
  CHECK(hash(3, "X3'") == "da7588853dc0225490e1c3b74b3f0754feb3deed7782f0017a9b10e99d6b9b29");
  CHECK(hash(4, "Z4x2 Y3 X1'") ==
        "5e796ebe6723da8b2d738ffec3c48eb5b7692ec194246e4e9af8e485a5d1610e");
  CHECK(hash(11, "") == "1219bee792acdcea92bafe8c4ab4edafd0654b1bd0029bb2ffc2fe997c5704fb");
  CHECK(hash(11, "Z5x2") == "c4fad354b11ca134a6df27c35cd419d15503980ab28fb083f383161c7b85584a");
}

TEST_CASE("facelets read back at every size, in either case and with white space") {
  for (int size = min_size; size <= max_size; ++size) {
    const Cube cube = random_cube(size, 1);
    CHECK(parse_facelets(facelets(cube)).value() == cube);
  }
  CHECK(parse_facelets("\uFEFFufuf RRRR\r\nfdfd\tDBDB LLLL UBUB\n").value() == after(2, "R"));
  check_refused(parse_facelets("UUUW"), "facelet 4 is 'W'");
  check_refused(parse_facelets("UUÜW"), "facelet 3 is 'Ü'");
  check_refused(parse_facelets(std::string(53, 'U')), "the 3x3, which has 54");
  check_refused(parse_facelets(std::string(6 * 33 * 33, 'U')), "the 32x32, which has 6144");
  check_refused(parse_facelets(""), "there are 0 facelets");
}

TEST_CASE("a scramble is fixed by its seed, and begins with the shorter ones") {
  CHECK(moves_text(5, scramble(5, 7, 8)) == "Fw2 Uw2 L' Rw U D Bw2 Fw'");
  CHECK(scramble(5, 7, 8) != scramble(5, 8, 8));
  for (const int size : {2, 3, 4, 32}) {
    const Moves moves = scramble(size, 1, 200);
    CHECK(turn_count(size, moves) == 200);
    if (size <= 3) CHECK(simplified(size, moves).size() == 200);
    CHECK(scramble(size, 1, 50) == Moves(moves.begin(), moves.begin() + 50));
  }
}

TEST_CASE("simplifying joins and cancels neighbours about one axis") {
  const auto simple = [](std::string_view text) {
    return moves_text(5, simplified(5, moves_of(5, text)));
  };
  CHECK(simple("R L R") == "R2 L");
  CHECK(simple("R 2R") == "Rw");
  CHECK(simple("Rw R'") == "2R");
  CHECK(simple("R U U' R'").empty());
  CHECK(simple("F R 2R Rw' F") == "F2");
  CHECK(simple("R U R") == "R U R");
  CHECK(turn_count(20, simplified(20, moves_of(20, "4-7Lw 8-9Lw2"))) == 3);
}

TEST_CASE("simplifying keeps the effect and adds no turn") {
  for (int seed = 0; seed < 300; ++seed) {
    const int size = 2 + seed % 6;
    const Moves moves = random_blocks(size, seed, 40);
    const Moves simple = simplified(size, moves);
    CHECK(after(size, simple) == after(size, moves));
    CHECK(turn_count(size, simple) <= turn_count(size, moves));
  }
}

TEST_CASE("a history undoes, redoes and reverses") {
  History history{Cube(3)};
  CHECK_FALSE(history.undo());
  history.play(moves_of(3, "R U U F"));
  CHECK(moves_text(3, history.way_back()) == "F' U2 R'");
  CHECK(history.undo() == moves_of(3, "F'")[0]);
  CHECK(history.cube() == after(3, "R U2"));
  CHECK(history.redo() == moves_of(3, "F")[0]);
  CHECK_FALSE(history.redo());

  history.undo();
  history.undo();
  CHECK(moves_text(3, history.undone()) == "U F");
  history.play(history.moves());
  CHECK(history.undone().empty());
  CHECK(history.cube() == after(3, "R U R U"));
  CHECK(solves(history.cube(), history.way_back()));
}

}  // namespace
}  // namespace sixfold::rubik::test
