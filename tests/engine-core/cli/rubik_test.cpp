#include <filesystem>

#include "tests/engine-core/cli/terminal.hpp"

namespace sixfold::test {
namespace {

constexpr auto solved_2 = "UUUURRRRFFFFDDDDLLLLBBBB\n";

/// Its table cache is in its own folder.
class RubikTerminal : public Terminal {
 public:
  [[nodiscard]] Run cached(const std::string& arguments) const {
    return run(arguments, "SIXFOLD_CACHE=cache");
  }

  /// Solves a random 2x2, and plays the solution.
  [[nodiscard]] Run solve_random(const std::string& environment = "SIXFOLD_CACHE=cache") const {
    write("cube", out("rubik random 2 --seed 1"));
    const Run solution = run("rubik solve cube", environment);
    INFO(solution.err);
    CHECK(solution.status == 0);
    write("end", out("rubik apply 2 --from cube \"" + solution.out + "\""));
    CHECK(out("rubik check end") == "solved\n");
    return solution;
  }
};

TEST_CASE_FIXTURE(Terminal, "rubik apply prints facelets, and says how it read lower case") {
  CHECK(out("rubik apply 2 R") == "UFUFRRRRFDFDDBDBLLLLUBUB\n");
  CHECK(out("rubik apply 2 ''") == solved_2);
  CHECK(out("rubik apply 2 '[R, U]'") == out("rubik apply 2 \"R U R' U'\""));
  CHECK(out("rubik apply 4 r") == out("rubik apply 4 2R"));
  CHECK(out("rubik apply 4 r --lowercase wide") == out("rubik apply 4 Rw"));
  CHECK(run("rubik apply 4 r").err.contains("read as slices"));
  CHECK(run("rubik apply 4 Rw").err.empty());
  refuses("rubik apply 3 \"R U 2'\"", "column 5");
  refuses("rubik apply 33 R", "from 2 to 32");
  refuses("rubik apply 4 r --lowercase fat", "needs slice or wide");
  refuses("rubik apply 3 R --from UUUURRRRFFFFDDDDLLLLBBBB", "size 2, not 3");
}

TEST_CASE_FIXTURE(Terminal, "a cube is given as facelets, a file or standard input") {
  const std::string hash = "df3384d1d22a7b8a898ac67bf93279328adda825643c3ffac7ce334adff75851\n";
  write("letters", out("rubik apply 2 R --save r.rubik.json"));
  CHECK(out("rubik hash UFUFRRRRFDFDDBDBLLLLUBUB") == hash);
  CHECK(out("rubik hash letters") == hash);
  CHECK(out("rubik hash r.rubik.json") == hash);
  CHECK(run("rubik hash -", "cat r.rubik.json |").out == hash);
  CHECK(out("rubik check " + out("rubik random 32").substr(0, 6144)) == "solvable\n");
  refuses("rubik hash absent.json", "cannot read absent.json");
  refuses("rubik hash UUUU", "there are 4 facelets");
  write("bad.json", "{}");
  refuses("rubik solve bad.json", "bad.json: this is not a rubik.state file");
}

TEST_CASE_FIXTURE(Terminal, "a refused rubik command leaves the file that it would have saved") {
  write("old.json", "old");
  refuses("rubik apply 2 Q --save old.json", "is not a move");
  refuses("rubik apply 2 R --from UUUUURRRFFFFDDDDLLLLBBBB --save old.json", "colour count");
  CHECK(read("old.json") == "old");
  write("cube", solved_2);
  refuses("rubik solve cube --save ./cube", "would replace the cube");
  refuses("rubik play cube cube", "facelets, and not moves");
  refuses("rubik solve mycube", "no file has this name");
  CHECK(read("cube") == solved_2);
}

TEST_CASE_FIXTURE(Terminal, "rubik moves and scramble write histories that rubik play reads") {
  CHECK(out("rubik moves 4 'R R [F: U]' --simplify --reverse") == "F U' F' R2\n");
  CHECK(out("rubik moves 4 'F2 2U' --notation coordinate") == "Z4x2 Y3\n");
  const std::string scramble = out("rubik scramble 2 --seed 3 --length 7 --save s.rubikmoves");
  CHECK(words(scramble).size() == 7);
  write("solved", solved_2);
  CHECK(out("rubik play solved s.rubikmoves") == out("rubik apply 2 \"" + scramble + "\""));
  write("three", out("rubik apply 3 ''"));
  refuses("rubik play three s.rubikmoves", "for a cube of size 2, not 3");
  refuses("rubik play solved s.rubikmoves --save s.rubikmoves", "would replace the moves");
}

TEST_CASE_FIXTURE(Terminal, "rubik solve prints a line, or names the piece that is wrong") {
  CHECK(out("rubik solve UUUUUUUUURRRRRRRRRFFFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB") == "\n");
  write("near", out("rubik apply 11 '3Rw 2U'"));
  CHECK(out("rubik solve near") == "2U' 3Rw'\n");
  const std::string bad = "URUDULRDRFUDURUFUDLFLFFFRBLDRULDBBRBBBBRLLDBFFFLDBLRDU";
  refuses("rubik solve " + bad, "the corner at top-back-right shows");
  refuses("rubik check " + bad, "impossible-piece: the edge at back-right shows");
}

TEST_CASE_FIXTURE(RubikTerminal, "a big cube's solution is saved after a stage and resumed") {
  write("cube", out("rubik random 5"));
  const Run part = cached("rubik solve cube --stop-after centres --save s.rubikmoves");
  REQUIRE(part.status == 0);
  refuses("rubik play cube s.rubikmoves", "not complete");

  const Run whole = cached("rubik solve cube --resume s.rubikmoves --save s.rubikmoves --stages");
  CHECK(whole.out.contains("// edges"));
  write("end", out("rubik play cube s.rubikmoves"));
  CHECK(out("rubik check end") == "solved\n");
  CHECK(out("rubik apply 5 --from cube \"" + whole.out + "\"") == read("end"));
  refuses("rubik solve end --resume s.rubikmoves", "another cube");
  CHECK(cached("rubik solve cube --stop-after corners").err.contains("no stage 'corners'"));
}

TEST_CASE_FIXTURE(Terminal, "rubik solve --shorter keeps a short solution, and resumes nothing") {
  write("near", out("rubik apply 7 '3Rw 2U'"));
  CHECK(out("rubik solve near --shorter --save s.rubikmoves") == "2U' 3Rw'\n");
  refuses("rubik solve near --shorter --resume s.rubikmoves", "cannot go with --resume");
}

TEST_CASE_FIXTURE(RubikTerminal, "cached tables are used, and damaged ones are built again") {
  namespace fs = std::filesystem;
  const std::string solution = solve_random().out;
  const fs::path table = fs::directory_iterator(path("cache/rubik"))->path();
  const std::string sound = read_file(table);

  // Saving replaces the file, which would part it from this link.
  fs::create_hard_link(table, path("link"));
  CHECK(solve_random().out == solution);
  CHECK(fs::hard_link_count(table) == 2);

  std::string flipped = sound;
  flipped[flipped.size() / 2] ^= 1;
  for (const std::string& damaged : {flipped, sound.substr(0, 100), std::string()}) {
    write_file(table, damaged);
    CHECK(solve_random().out == solution);
    CHECK((read_file(table) == sound));
  }
}

TEST_CASE_FIXTURE(RubikTerminal, "a cache that cannot be written costs only a note") {
  write("file", "");
  CHECK(solve_random("SIXFOLD_CACHE=file").err.contains("tables are not kept"));
  CHECK(solve_random("env -u SIXFOLD_CACHE -u XDG_CACHE_HOME -u HOME").err.contains("HOME"));
}

TEST_CASE_FIXTURE(RubikTerminal, "bench rubik prints a row for each size") {
  const Run bench = cached("bench rubik --size 2 --cubes 5 --csv");
  CHECK(bench.out.starts_with(
      "size,cubes,mean_turns,most_turns,mean_per_n2,median_ms,most_ms,tables_ms\n2,5,"));
  refuses("bench rubik --size 5-4", "a range within 2-32");
}

}  // namespace
}  // namespace sixfold::test
