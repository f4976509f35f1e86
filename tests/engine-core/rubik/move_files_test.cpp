#include "engine-core/rubik/files/history_note.hpp"
#include "engine-core/rubik/files/move_file.hpp"
#include "engine-core/rubik/files/solution_file.hpp"
#include "engine-core/rubik/scramble.hpp"
#include "tests/engine-core/rubik/formulas.hpp"

namespace sixfold::rubik::test {
namespace {

constexpr auto example = R"({"Format":"rubik.move-sequence","Version":1,"Size":2,
 "InputHash":"df3384d1d22a7b8a898ac67bf93279328adda825643c3ffac7ce334adff75851",
 "SolverId":"example","Complete":true,"Verified":true,
 "FinalHash":"8bb136983f08460a816abd814271300cce90100c8c22235a658a0e5dc164cb62",
 "Moves":[{"Axis":2,"Layer":1,"QuarterTurns":1}]})";

Result<MoveFile> play_edited(std::string_view old, std::string_view replacement) {
  return read_move_file(edited(example, old, replacement), after(2, "R"));
}

TEST_CASE("the format's example solves a 2x2 after R") {
  const std::vector<Stage> expected{{"solution", moves_of(2, "R'")}};
  const MoveFile file = play_edited("{", "\uFEFF\n {").value();
  CHECK(file.is_solution);
  CHECK(file.stages == expected);
  CHECK(play_edited("{", R"({"Note":1,"Note":2,)").value().stages == expected);
  CHECK(play_edited("Turns\":1", "Turns\":-3").value().stages == expected);
  CHECK(play_edited("Turns\":1", "Turns\":5,\"Note\":[]").value().stages == expected);
  CHECK(play_edited("{", R"({"Time":1.5,"Stages":[{"Name":"a","Count":0}],)").value().stages ==
        expected);
  CHECK(read_solution(edited(example, R"("Axis":2,"Layer":1,)", "")).value().stages[0].moves ==
        moves_of(2, "B"));
}

TEST_CASE("a bad solution file names its fault") {
  check_refused(play_edited("{", "// mine\n{"), "must begin with '{'");
  check_refused(play_edited("Format", "format"), "no 'Format'");
  check_refused(play_edited(":1,", ":2,"), "'Version' must be 1");
  check_refused(play_edited("df33", "df3"), "'InputHash' must be 64 hex digits");
  check_refused(play_edited("example", " "), "'SolverId'");
  check_refused(play_edited("example", std::string(127, 'a') + "\U0001F600"), "'SolverId'");
  check_refused(play_edited("true", "1"), "'Complete' must be true or false");
  check_refused(play_edited("true", "false"), "'Verified' must be false unless");
  check_refused(play_edited("\"FinalHash\"", "\"FinalHash\":null,\"Old\""), "'Verified' must be");
  check_refused(play_edited("Axis\":2", "Axis\":3"), "'Moves[0].Axis'");
  check_refused(play_edited("Layer\":1", "Layer\":2"), "'Moves[0].Layer'");
  check_refused(play_edited("Turns\":1", "Turns\":-4"), "no multiple of 4, not -4");
  check_refused(play_edited("[", "[7,"), "'Moves[0]' must be an object");
  check_refused(play_edited("{", "{\"Moves\":[],"), "'Moves' is given twice");
  check_refused(read_solution(example + std::string(max_solution_file_bytes, ' ')), "4194304");
}

TEST_CASE("a solution is played only on its own cube, and only if a replay bears it out") {
  check_refused(read_move_file(example, Cube(3)), "size 2, not 3");
  check_refused(read_move_file(example, after(2, "U")), "another cube");
  check_refused(play_edited("df33", "DF33"), "would match in lower case");
  check_refused(play_edited(",\"Verified\":true", ""), "not marked as verified");
  check_refused(play_edited("Turns\":1", "Turns\":2"),
                "do not end on the cube that the file records");

  SolutionFile boast = record_solution(after(2, "R"), {{"a", moves_of(2, "U")}});
  boast.complete = boast.verified = true;
  check_refused(check_solution(boast, after(2, "R")), "do not solve the cube");
}

TEST_CASE("stages are saved with their names and blocks, finished or not") {
  const Cube start = after(5, "F 2U 3Rw");
  std::vector<Stage> stages{{"centres", moves_of(5, "3Rw'")}, {"\"edges\"", moves_of(5, "2U'")}};
  const SolutionFile part =
      read_solution(write_solution(record_solution(start, stages)).value()).value();
  CHECK(part.stages == stages);
  CHECK(check_resumable(part, start));
  check_refused(check_solution(part, start), "not complete");

  stages.push_back({"3x3", moves_of(5, "F'")});
  const SolutionFile whole = record_solution(start, stages);
  CHECK(read_solution(write_solution(whole).value()).value() == whole);
  CHECK(check_solution(whole, start));
  CHECK(read_move_file(write_solution(record_solution(Cube(2), {})).value(), Cube(2))
            ->stages.empty());
}

TEST_CASE("a history is one line of coordinate notation, and is read as any formula") {
  CHECK(write_history(4, moves_of(4, "F2 2U L'")).value() ==
        "# Sixfold history: size=4\nZ4x2 Y3 X1'");
  CHECK(write_history(4, {}).value().starts_with('#'));
  CHECK(all_moves(read_move_file(write_history(4, {}).value(), Cube(4))->stages).empty());

  const MoveFile file = read_move_file("# mine\r\nZ4x2 r\r\n", Cube(4), Lowercase::wide).value();
  CHECK(all_moves(file.stages) == moves_of(4, "F2 Rw"));
  CHECK(file.depends_on_lowercase);
  CHECK_FALSE(file.is_solution);
  check_refused(read_move_file("", Cube(3)), "the file is empty");
  check_refused(read_move_file("X1\nX4", Cube(3)), "line 2, column 1");
  check_refused(read_move_file("\xFF\xFER", Cube(3)), "UTF-16");
}

TEST_CASE("a history keeps its size, its start and its blocks") {
  const Cube start = random_cube(6, 1);
  Moves moves = moves_of(6, "L 2L 3-4Lw Rw x Lw 3L");
  for (const Move move : random_blocks(6, 2, 500)) moves.push_back(move);
  const std::string text = write_history(6, moves, start).value();
  CHECK(read_history_note(text).value().value().start == start);
  CHECK(all_moves(read_move_file(text, Cube(6)).value().stages) == moves);
  CHECK(after(6, text) == after(6, moves));
  check_refused(read_move_file(text, Cube(7)), "the history is for a cube of size 6, not 7");

  const std::string edits = "\uFEFF# Sixfold history: size=3 start=solved apart=9,-1,x\r\nX1 X2";
  CHECK(all_moves(read_move_file(edits, Cube(3)).value().stages) == moves_of(3, "Lw"));
  check_refused(read_move_file("# Sixfold history: size=99\nR", Cube(3)), "size must be from 2");
  check_refused(read_move_file("# Sixfold history: size=3 start=UU\nR", Cube(3)), "2 facelets");
}

TEST_CASE("facelets in rows or in colours do not pass for moves") {
  for (const char* text : {"UF\nUF\nRR\nRR\nFD\nFD\nDB\nDB\nLL\nLL\nUB\nUB\n",
                           "W G W G R R R R G Y G Y Y B Y B O O O O W B W B"}) {
    check_refused(read_move_file(text, Cube(2)), "facelets, and not moves");
  }
  CHECK(read_move_file("U R F D L B U R F D L B U R F D L B U R F D L B", Cube(2)));
}

TEST_CASE("moves too many for their file are refused") {
  const Moves moves = moves_of(32, "(x)10000");
  check_refused(write_history(32, moves), "1048576 bytes");
  check_refused(write_solution(record_solution(Cube(32), {{"a", moves}})), "4194304 bytes");
  check_refused(read_move_file(std::string(max_history_file_bytes + 1, ' '), Cube(2)), "1048576");
}

}  // namespace
}  // namespace sixfold::rubik::test
