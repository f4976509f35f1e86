#include "engine-core/chess/openings/book.hpp"

#include <map>
#include <set>
#include <sstream>

#include "tests/engine-core/chess/openings/games.hpp"
#include "tests/support/files.hpp"

namespace sixfold::chess {
namespace {

/// Spells the move as the format does, without the product's help.
std::string entry(std::uint64_t key, std::string_view move, std::uint16_t weight = 1) {
  const auto promotion = move.size() > 4 ? std::string_view(" nbrq").find(move[4]) : 0;
  const auto code =
      *parse_square(move.substr(2, 2)) | *parse_square(move.substr(0, 2)) << 6 | promotion << 12;
  std::string data;
  PolyglotEntry{key, static_cast<std::uint16_t>(code), weight}.append_to(data);
  return data;
}

Result<Book> read(const std::string& data) {
  std::istringstream stream(data);
  return Book::read(stream, "book.bin");
}

std::string listing(const Result<Book>& book, const Position& position) {
  if (!book) return book.error().message;
  std::string text;
  for (const auto& [move, weight] : book->moves(position)) {
    text += (text.empty() ? "" : " ") + to_san(position, move) + ":" + std::to_string(weight);
  }
  return text;
}

constexpr std::uint64_t start_key = 0x463B96181691FC9C;

TEST_CASE("Polyglot keys are those published with the format") {
  CHECK(polyglot_key(after("")) == start_key);
  CHECK(polyglot_key(after("e4")) == 0x823C9B50FD114196);
  CHECK(polyglot_key(after("e4 d5")) == 0x0756B94461C50FB0);
  CHECK(polyglot_key(after("e4 d5 e5")) == 0x662FAFB965DB29D4);
  CHECK(polyglot_key(after("e4 d5 e5 f5")) == 0x22A48B5A8E47FF78);
  CHECK(polyglot_key(after("e4 d5 e5 f5 Ke2")) == 0x652A607CA3F242C1);
  CHECK(polyglot_key(after("e4 d5 e5 f5 Ke2 Kf7")) == 0x00FDD303C946BDD9);
  CHECK(polyglot_key(after("a4 b5 h4 b4 c4")) == 0x3C8123EA7B067637);
  CHECK(polyglot_key(after("a4 b5 h4 b4 c4 bxc3 Ra3")) == 0x5C3F9B829B279560);
}

TEST_CASE("a book finds a position whose key counts an illegal en passant capture") {
  const Position pinned = after("c5", "8/2p5/8/KP5r/8/8/8/7k b - -");
  REQUIRE(pinned.board().en_passant() == 0);
  // The key is python-chess's.
  CHECK(listing(read(entry(0xF008B0D4B67D65EE, "a5a6")), pinned) == "Ka6:1");

  const Position free_to_capture = after("c5", "8/2p5/8/KP6/8/8/8/7k b - -");
  const Position too_late = position_of("8/8/8/KPp5/8/8/8/7k w - -");
  CHECK(listing(read(entry(polyglot_key(free_to_capture), "a5a6")), too_late).empty());
}

TEST_CASE("a book gives its legal moves once each, the heaviest first, sorted or not") {
  const auto book =
      read(entry(start_key, "d2d4", 5) + entry(~0ULL, "a2a3") + entry(start_key, "e2e5", 9) +
           entry(1, "h2h3") + entry(start_key, "e2e4", 65'535) + entry(start_key, "g2g4", 0) +
           entry(start_key, "e2e4", 2) + entry(start_key, "a1a1"));
  CHECK(listing(book, after("")) == "e4:65537 d4:5");
  CHECK_FALSE(book->pick(after("e4"), 1));
}

TEST_CASE("a book castles by taking the rook or by the king's step, and underpromotes") {
  const Position position = position_of("4k3/1P6/8/8/8/8/8/R3K2R w KQ -");
  const auto key = polyglot_key(position);
  CHECK(listing(read(entry(key, "e1h1", 4) + entry(key, "e1c1", 3) + entry(key, "b7b8n", 2) +
                     entry(key, "b7b8q", 1) + entry(key, "b7b8", 9)),
                position) == "O-O:4 O-O-O:3 b8=N:2 b8=Q+:1");

  const Position rook_on_e1 = position_of("3k4/8/8/8/8/8/K7/4R3 w - -");
  CHECK(listing(read(entry(polyglot_key(rook_on_e1), "e1h1")), rook_on_e1) == "Rh1:1");

  const Position shuffled = position_of("4k3/8/8/8/8/8/8/5K1R w H -", Variant::chess960);
  const auto both =
      entry(polyglot_key(shuffled), "f1h1", 2) + entry(polyglot_key(shuffled), "f1g1");
  CHECK(listing(read(both), shuffled) == "O-O:2 Kg1:1");
}

TEST_CASE("a book picks in proportion to weight, and the same for the same seed") {
  const auto book = read(entry(start_key, "e2e4", 3) + entry(start_key, "d2d4", 1));
  const Position start = after("");
  std::map<std::string, int> picks;
  for (std::uint64_t seed = 0; seed < 2000; ++seed)
    ++picks[to_san(start, *book->pick(start, seed))];
  CHECK(picks.size() == 2);
  CHECK(std::abs(picks["d4"] - 500) < 80);
  CHECK(book->pick(start, 7) == book->pick(start, 7));
}

TEST_CASE("a file that is no whole book is refused by name, with the cause") {
  const std::string prefix = "book.bin is not a whole Polyglot book: ";
  CHECK(refusal(read("")) == prefix + "it has no move with a weight above 0");
  CHECK(refusal(read(entry(start_key, "e2e4") + "abc")) ==
        prefix + "its size, 19 bytes, is not a multiple of 16");
  CHECK(refusal(read("these are words, and not a book\n")) ==
        prefix + "the entry at byte 0 holds no move");
  CHECK(refusal(read(std::string(8, '\0') + "@PG@\n1.0" + entry(start_key, "e2e4"))) == "accepted");

  const test::TemporaryFolder folder;
  const std::string path = folder.path() + "/book.bin";
  CHECK(refusal(Book::load(path)) == "cannot read " + path + ": No such file or directory");
  CHECK(refusal(Book::load(folder.path())) == "cannot read " + folder.path() + ": Is a directory");
  test::write_file(path, "");
  std::filesystem::resize_file(path, Book::max_bytes + PolyglotEntry::bytes);
  CHECK(refusal(Book::load(path)) == path + " is over 1 GiB, the limit for a book");
}

TEST_CASE("a published book plays the Lasker Trap" * doctest::skip(test::no_data())) {
  const auto book = Book::load(test::data_path("polyglot/lasker-trap.bin"));
  REQUIRE(refusal(book) == "accepted");
  CHECK(listing(book, after("d4")).starts_with("d5:"));
  CHECK(listing(book, after("d4 d5 c4 e5 dxe5 d4 e3 Bb4+ Bd2 dxe3 Bxb4 exf2+ Ke2"))
            .starts_with("fxg1=N+:"));
}

TEST_CASE("the built-in book has main lines, and no gambits or jokes" *
          doctest::skip(no_eco_set())) {
  const auto book = Book::built_in();
  const auto has = [&](std::string_view line, std::string_view move) {
    return (" " + listing(*book, after(line))).contains(" " + std::string(move) + ":");
  };
  CHECK(has("", "e4"));
  CHECK(has("d4 d5", "c4"));
  CHECK(has("e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3", "a6"));
  CHECK_FALSE(has("", "f3"));
  CHECK_FALSE(has("d4", "e5"));
  CHECK_FALSE(has("e4 e5", "Ke2"));
  CHECK_FALSE(has("e4 e5", "f4"));
  CHECK_FALSE(has("e4 e5 Nf3", "f5"));
  CHECK_FALSE(has("e4 c5", "d4"));
  CHECK_FALSE(has("d4 d5 c4", "Nf6"));
}

TEST_CASE("the built-in book gives varied games that leave it with even material" *
          doctest::skip(no_eco_set())) {
  std::set<std::uint64_t> ends;
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
    Position position = after("");
    while (const auto move = Book::built_in()->pick(position, seed)) {
      position = position.after(*move);
      REQUIRE(position.move_number() < 30);
    }
    // One man may be down for a moment, in the middle of an exchange.
    const auto& sides = position.board().sides;
    CHECK(std::abs(count(sides[white]) - count(sides[black])) <= 1);
    ends.insert(position.hash());
  }
  CHECK(ends.size() > 60);
}

}  // namespace
}  // namespace sixfold::chess
