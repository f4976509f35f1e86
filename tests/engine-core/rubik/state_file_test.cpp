#include "engine-core/rubik/files/state_file.hpp"

#include "engine-core/rubik/scramble.hpp"
#include "tests/engine-core/rubik/formulas.hpp"

namespace sixfold::rubik::test {
namespace {

constexpr auto example_state =
    R"({"format":"rubik.state","version":1,"size":2,"faceOrder":["U","R","F","D","L","B"],
 "colorScheme":{"U":"white","R":"red","F":"green","D":"yellow","L":"orange","B":"blue"},
 "faces":{"U":[1,3,1,3],"R":[2,2,2,2],"F":[3,4,3,4],"D":[4,6,4,6],"L":[5,5,5,5],"B":[1,6,1,6]},
 "stateHash":"df3384d1d22a7b8a898ac67bf93279328adda825643c3ffac7ce334adff75851",
 "source":"example_state","createdUtc":"2030-01-02T03:04:05Z"})";

Result<StateFile> read_edited(std::string_view old, std::string_view replacement) {
  return read_state(edited(example_state, old, replacement));
}

Result<StateFile> with_metadata(const std::string& value) {
  return read_edited("{", R"({"metadata":)" + value + ",");
}

TEST_CASE("the format's example is a 2x2 after R") {
  const StateFile file = read_state(example_state).value();
  CHECK(file.cube == after(2, "R"));
  CHECK(file.source == "example_state");
  CHECK(file.created_utc == "2030-01-02T03:04:05Z");
  CHECK(read_edited("{", "\uFEFF\r\n{").value().cube == file.cube);
  CHECK(read_edited("[1,3,1,3]", R"(["White",3,1,"GREEN"])").value().cube == file.cube);
  CHECK(read_edited(state_hash(file.cube), "").value().cube == file.cube);
}

TEST_CASE("a state file reads back at every size") {
  for (int size = min_size; size <= max_size; ++size) {
    const Cube cube = random_cube(size, 0);
    CHECK(read_state(write_state({cube}).value()).value().cube == cube);
  }
}

TEST_CASE("a state file is written with every key, in order, and sorted metadata") {
  const std::string text =
      write_state({Cube(2), "", "", R"({"b":[1.50,true,null],"a":{"z":1,"Z":2}})"}).value();
  CHECK(text.starts_with(
      "{\n  \"format\": \"rubik.state\",\n  \"version\": 1,\n  \"size\": 2,\n  \"faceOrder\": ["));
  CHECK(text.contains("\"stateHash\": \"" + state_hash(Cube(2)) +
                      "\",\n  \"source\": \"\",\n  \"createdUtc\": \"\",\n  \"metadata\": {\n"
                      "    \"a\": {\n      \"Z\": 2,"));
  CHECK(read_state(text).value().metadata == R"({"a":{"Z":2,"z":1},"b":[1.50,true,null]})");
  CHECK_FALSE(write_state({Cube(2), "", "", "{}"}).value().contains("metadata"));
  CHECK(with_metadata("{\"\uFFFD\":1,\"\U0001F600\":2}").value().metadata ==
        "{\"\U0001F600\":2,\"\uFFFD\":1}");
}

TEST_CASE("what would not be read back is not written") {
  Cube cube(2);
  check_refused(write_state({cube, "", "today"}), "'createdUtc'");
  check_refused(write_state({cube, "", "", "[]"}), "'metadata' must be an object");
  cube.paint(0, Face::b);
  check_refused(write_state({cube}), "white is 3, not 4");
}

TEST_CASE("a bad state file names its fault") {
  check_refused(read_edited("rubik.state", "rubik"), "its format is 'rubik'");
  check_refused(read_edited(":1,", ":2,"), "version 2");
  check_refused(read_edited(":1,", ":1.0,"), "from 1, not '1.0'");
  check_refused(read_edited(":2,", ":2.0,"), "from 2 to 32, not '2.0'");
  check_refused(read_cube_file("// mine\n" + std::string(example)), "not JSON at line 1");
  check_refused(read_cube_file(""), "the file is empty");
  check_refused(read_edited(":2,", ":33,"), "'size' must be a whole number from 2 to 32");
  check_refused(read_edited(":2,", ":3,"), "'faces.U' must be a list of 9 cells, not 4");
  check_refused(read_edited("\"size\"", "\"Size\""), "'Size' is no key here");
  check_refused(read_edited("{", R"({"size":2,)"), "'size' is given twice");
  check_refused(read_edited(R"("U","R")", R"("R","U")"), "'faceOrder'");
  check_refused(read_edited("white", "White"), "'colorScheme.U' must be 'white'");
  check_refused(read_edited(R"("R":[2,2,2,2],)", ""), "'faces.R' is missing");
  check_refused(read_edited(R"("R":[)", R"("X":1,"R":[)"), "'faces.X' is no key here");
  check_refused(read_edited("[1,3,1,3]", "[1,3,7,3]"), "cell 3 is '7'");
  check_refused(read_edited("[1,3,1,3]", "[1.0,3,1,3]"), "cell 1 is '1.0'");
  check_refused(read_edited("[1,3,1,3]", "[1,1,1,3]"), "white is 5, not 4");
  check_refused(read_edited("[1,3,1,3]", "[3,1,1,3]"), "the stickers have changed");
  check_refused(read_edited("df33", "DF33"), "64 lower-case hex digits");
  check_refused(read_edited("[1,3,1,3]", "[1,3,1,3,]"), "not JSON at line 3");
  check_refused(read_edited("{", "{/* note */"), "not JSON at line 1");
  check_refused(with_metadata("null"), "'metadata' must be an object");
  check_refused(with_metadata(R"({"a":[{"b":1,"\u0062":2}]})"), "'b' is given twice");
}

TEST_CASE("a state file's limits are exact") {
  const auto nested = [](int lists) {
    return with_metadata("{\"a\":" + std::string(lists, '[') + std::string(lists, ']') + "}");
  };
  CHECK(nested(30));
  check_refused(nested(31), "32 levels");

  std::string text = example_state;
  text.resize(max_state_file_bytes, ' ');
  CHECK(read_state(text));
  check_refused(read_state(text + ' '), "1048576 bytes");

  std::string label;
  for (int count = 0; count < 128; ++count) label += "\u00E9";
  CHECK(read_edited("example_state", label));
  check_refused(read_edited("example_state", label + "e"), "at most 128 characters");
}

TEST_CASE("a timestamp must be ISO 8601") {
  const auto accepted = [](std::string_view time) {
    return read_edited("2030-01-02T03:04:05Z", time).has_value();
  };
  for (const char* time : {"", R"(2030-01-02T03:04:05.1234567\u002B00:00)", "2028-02-29",
                           "20300102T030405Z", "2030-01-02T03:04", "2030-01-02T03:04:05-0800"}) {
    CHECK_MESSAGE(accepted(time), time);
  }
  for (const char* time : {"2030-02-29", "02/01/2030", "2030-01-02T25:00:00Z", "2030-01-02T",
                           "2030-01-02T03:04:05.Z", "2030-01-02T03:04:05Z!", "2030"}) {
    CHECK_MESSAGE(!accepted(time), time);
  }
}

}  // namespace
}  // namespace sixfold::rubik::test
