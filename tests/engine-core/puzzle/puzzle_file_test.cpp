#include "engine-core/puzzle/puzzle_file.hpp"

#include <sstream>

#include "tests/engine-core/puzzle/puzzles.hpp"

namespace sixfold::puzzle::test {
namespace {

Result<Puzzle> first_of(const std::string& file) {
  std::istringstream text(file);
  return PuzzleReader::open(text).and_then(
      [](PuzzleReader reader) { return reader.next().value(); });
}

std::string refusal_of(const std::string& line) {
  const auto read = first_of("FEN;Moves;Rating;Themes\n" + line);
  return read ? "accepted" : read.error().message;
}

TEST_CASE("Lichess's lines are read with their header, without it, and in another order") {
  Puzzle expected = puzzle_of(back_rank, "b7b6 a1a8");
  expected.rating = 612;
  expected.themes = {"mate", "oneMove"};
  expected.source = "https://example.org/1";
  const std::string line =
      "00a1," + back_rank + ",b7b6 a1a8,612,80,90,7,mate oneMove,https://example.org/1,\n";
  CHECK(first_of(line).value() == expected);
  CHECK(first_of("PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,"
                 "OpeningTags\n" +
                 line)
            .value() == expected);
  CHECK(first_of("Game URL\tthemes\tRATING\tMoves\tFen\nhttps://example.org/1\tmate oneMove\t612\t"
                 "b7b6 a1a8\t" +
                 back_rank)
            .value() == expected);
}

TEST_CASE("a rating is read as any spreadsheet writes it") {
  for (const std::string cell :
       {"1500", "1,500", "1.500", "1 500", "1'500", "1\u00A0500", "1\u202F500", "1500.0", "1500,00",
        "1,500.00", "1.500,00", "1.50E+03", "1,5e3"}) {
    CAPTURE(cell);
    CHECK(first_of(std::format("FEN;Moves;Rating\n{};b7b6 a1a8;{}", back_rank, cell))
              .value()
              .rating == 1500);
  }
  CHECK(first_of("FEN;Moves;Rating\n" + back_rank + ";b7b6 a1a8;612.0").value().rating == 612);
}

TEST_CASE("a no-break space parts words as any other does") {
  const auto read = first_of(
      "FEN,Moves,Rating,Themes\n6k1/1p3ppp/8/8/8/8/8/R3R1K1\u00A0b - - 0 30,b7b6\u00A0a1a8,600,"
      "mate\u00A0oneMove");
  CHECK(read.value().position == back_rank);
  CHECK(spaced(read->moves) == "b7b6 a1a8");
  CHECK(spaced(read->themes) == "mate oneMove");
}

TEST_CASE("a refusal names what is wrong with the line") {
  const auto says = [](const std::string& line, std::string_view cause) {
    CHECK_MESSAGE(refusal_of(line).contains(cause), refusal_of(line));
  };
  for (const std::string rating :
       {"", "hard", "-1500", "99", "4001", "1.5", "1500-1600", "nan", "inf", "1e99"}) {
    says(std::format("{};b7b6 a1a8;{}", back_rank, rating), "the rating must be");
  }
  says(back_rank + ";b7b6 a1a8", "lacks");
  says(back_rank + ";b7b6;600", "even number");
  says(back_rank + ";b7b6 a1b8;600", "a1b8");
  says(back_rank + ";b7b6 resign:1;600", "is not a move");
  says(back_rank + ";b7b6 a1a8;600;<b>", "a theme is");
  says(";e2e4 e7e5;600", "the position is missing");
  CHECK(first_of("FEN,Moves\n").error().message == "the header has no column Rating");
}

TEST_CASE("a cube puzzle is read back as it was written") {
  Puzzle puzzle = puzzle_of(loose_rook, "e34e54 d45c44", "classic");
  puzzle.rating = 600;
  puzzle.source = "A \"study\", by Ada";
  CHECK(first_of(std::string(file_header) + file_line(puzzle)).value() == puzzle);
}

}  // namespace
}  // namespace sixfold::puzzle::test
