#include "engine-core/chess/openings/names.hpp"

#include <sstream>

#include "tests/engine-core/chess/openings/games.hpp"
#include "tests/support/files.hpp"

namespace sixfold::chess {
namespace {

constexpr std::string_view sample =
    "eco\tname\tpgn\n"
    "A06\tRéti's Way\t1. Nf3 d5\n"
    "D02\tQueen's Pawn\t1. d4 d5 2. Nf3\n";

Result<OpeningNames> read_names(std::string_view text) {
  std::istringstream stream{std::string(text)};
  return OpeningNames::read(stream, "names.tsv");
}

std::string name_of(const Result<OpeningNames>& names, std::string_view moves) {
  if (!names) return names.error().message;
  const auto opening = names->find(game_of(moves));
  return opening ? opening->eco + " " + opening->name : "none";
}

TEST_CASE("a game has the name of its last named position, however that was reached") {
  const auto names = read_names(sample);
  CHECK(name_of(names, "") == "none");
  CHECK(name_of(names, "Nf3 d5 h3 h6") == "A06 Réti's Way");
  CHECK(name_of(names, "Nf3 d5 d4 h6") == "D02 Queen's Pawn");
  CHECK_FALSE(names->find(after("Nf3 d5 d4 h6")));
}

TEST_CASE("opening names read alike as editors and spreadsheets save them") {
  for (const std::string& text : std::vector<std::string>{
           "\xEF\xBB\xBF" + std::string(sample) + "\n\t\t\n", "A06\tRéti's Way\t1.Nf3 d5",
           "PGN\tuci\tECO\tName\r1. Nf3 1... d5 *\t\t\"A06\"\t\"Réti's Way\"\r",
           "# mine\n" + std::string(sample) + "eco\tname\tpgn\nA06\tLater\t1. Nf3 d5\n"}) {
    CHECK(name_of(read_names(text), "Nf3 d5") == "A06 Réti's Way");
  }
}

TEST_CASE("a bad line of opening names is refused with its file, line and cause") {
  const auto with = [](const std::string& line) {
    return refusal(read_names(std::string(sample) + "\n" + line + "\n"));
  };
  CHECK(with("A00,Amar,1. Nh3") ==
        "names.tsv:5: expected the columns eco, name and pgn, with tabs between them");
  CHECK(with("F00\tAmar\t1. Nh3") == "names.tsv:5: 'F00' is not an ECO code, from A00 to E99");
  CHECK(with("A00\t\t1. Nh3") == "names.tsv:5: the name is empty");
  CHECK(with("A00\tAmar\t") == "names.tsv:5: the column pgn has no moves");
  CHECK(with("A00\tAmar\t1. Nh3 d5 2. g3 Ke6").starts_with("names.tsv:5: move 2 of Black: "));
  CHECK(refusal(read_names("eco\tname\tpgn\n")) == "names.tsv names no opening");
}

TEST_CASE("a folder of opening names loads in order, and an empty one is refused") {
  const test::TemporaryFolder folder;
  const std::string& path = folder.path();
  CHECK(refusal(OpeningNames::load({path})) == "the folder " + path + " has no .tsv file");
  CHECK(refusal(OpeningNames::load({path + "/a.tsv"})) ==
        "cannot read " + path + "/a.tsv: No such file or directory");
  test::write_file(path + "/b.tsv", sample);
  test::write_file(path + "/a.tsv", "A06\tFirst\t1. Nf3 d5");
  test::write_file(path + "/README", "not a table");
  const auto names = OpeningNames::load({path});
  CHECK(name_of(names, "Nf3 d5") == "A06 First");
  CHECK(name_of(names, "d4 d5 Nf3") == "D02 Queen's Pawn");
}

TEST_CASE("Lichess's opening names load whole" * doctest::skip(test::no_data())) {
  const auto names = OpeningNames::load({test::data_path("eco")});
  REQUIRE(name_of(names, "e4 e5 Nf3 Nc6 Bb5") == "C60 Ruy Lopez");
  CHECK(names->size() == 3807);
}

TEST_CASE("the built-in names know the whole ECO set" * doctest::skip(no_eco_set())) {
  const OpeningNames& names = *OpeningNames::built_in();
  CHECK(names.size() == 3608);
  CHECK(name_of(names, "Nh3") == "A00 Amar Opening");
  CHECK(name_of(names, "Nf3 c5 e4 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6") ==
        "B90 Sicilian Defense: Najdorf Variation");
  CHECK(name_of(names, "d4 Nf6 c4 g6 Nc3 d5") == "D80 Grünfeld Defense");
}

}  // namespace
}  // namespace sixfold::chess
