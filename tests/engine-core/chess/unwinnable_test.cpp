#include "engine-core/chess/unwinnable.hpp"

#include <algorithm>

#include "engine-core/base/text.hpp"
#include "engine-core/chess/reach.hpp"
#include "tests/engine-core/chess/positions.hpp"
#include "tests/support/files.hpp"

namespace sixfold::chess {
namespace {

/// "W" if White is not ruled out from mating and "-" if it is, and then the same for Black.
std::string hopes(std::string_view fen, Variant variant = Variant::standard) {
  const Position position = position_of(fen, variant);
  return {is_unwinnable(position, white) ? '-' : 'W', is_unwinnable(position, black) ? '-' : 'B'};
}

TEST_CASE("a side cannot mate if every line takes its last piece, or ends the game first") {
  CHECK(hopes("8/8/8/8/8/5k2/8/6qK w - - 0 60") == "--");
  CHECK(hopes("8/8/8/8/8/5k2/5q2/7K b") == "-B");
  CHECK(hopes("7k/5Q2/8/6K1/8/8/8/8 b") == "--");
}

TEST_CASE("nobody can mate across locked pawns, unless something can break or use them") {
  CHECK(hopes("4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w") == "--");
  CHECK(hopes("4k3/8/1p6/p2p2p1/P2P2P1/8/8/4K3 w") == "WB");
  CHECK(hopes("4k3/8/8/p2p2p1/P2P2P1/8/8/N3K3 w") == "WB");
  CHECK(hopes("4k3/8/8/p2p3p/P2P3P/8/8/4K3 w") == "WB");
}

TEST_CASE("a capture en passant can open locked pawns") {
  const std::string board = "4k3/8/8/p1p1p1p1/PpPpPpPp/1P1P1P1P/8/4K3 b - ";
  CHECK(hopes(board + "-") == "--");
  CHECK(hopes(board + "c3") == "WB");
}

TEST_CASE("a mate must come before the draw by the seventy-five-move rule") {
  CHECK(hopes("8/8/8/4k3/8/8/8/R3K3 w - - 148 200") == "--");
  CHECK(hopes("4k3/8/4K3/8/8/8/8/R7 w - - 149 200") == "W-");
  CHECK(hopes("8/8/8/4k3/8/8/P7/R3K3 w - - 149 200") == "W-");
}

TEST_CASE("a search that runs out of its budget claims nothing") {
  const Position position = position_of("8/8/8/8/8/5k2/8/6qK w");
  CHECK_FALSE(is_unwinnable(position, black, 0));
}

TEST_CASE("in random games that end in mate, the winner is never ruled out") {
  int mates = 0;
  for (unsigned seed = 0; seed < 100; ++seed) {
    const History history = random_game(seed);
    if (history.ending() != Ending::checkmate) continue;
    ++mates;
    for (const Position& position : history.positions()) {
      CHECK_FALSE(is_unwinnable(position, opponent(history.current().turn()), 2000));
    }
  }
  CHECK(mates > 5);
}

struct Classified {
  std::string_view hopes;
  std::string_view fen;
};

std::vector<Classified> classified(const std::string& file) {
  std::vector<Classified> all;
  for (const std::string_view line : split(trim(file), '\n')) {
    all.push_back({line.substr(0, 2), line.substr(3)});
  }
  return all;
}

TEST_CASE("of Ambrona's positions none is wrongly ruled out, and nine in ten rightly" *
          doctest::skip(test::no_data())) {
  const std::string file = test::read_file(test::data_path("flag/unwinnable.txt"));
  int unwinnable = 0;
  int found = 0;
  for (const Classified& each : classified(file)) {
    CAPTURE(each.fen);
    const std::string ours = hopes(each.fen);
    for (const Color color : {white, black}) {
      if (ours[color] == '-') CHECK(each.hopes[color] == '-');
      unwinnable += each.hopes[color] == '-' ? 1 : 0;
      found += ours[color] == '-' ? 1 : 0;
    }
  }
  MESSAGE(found, " of ", unwinnable, " were found");
  CHECK(unwinnable > 900);
  CHECK(10 * found >= 9 * unwinnable);
}

bool within(const Reaches& reaches, const Board& board) {
  for (const Color color : {white, black}) {
    Bitboard explained = 0;
    for (const Reach& reach : reaches.of(color)) {
      const Bitboard found = reach.squares & board.pieces(color, reach.piece.type);
      if (found == 0 && !reach.capturable) return false;
      explained |= found;
    }
    if (explained != board.sides[color]) return false;
  }
  return true;
}

TEST_CASE("random play never takes a piece beyond its reach" * doctest::skip(test::no_data())) {
  const std::string file = test::read_file(test::data_path("flag/unwinnable.txt"));
  std::mt19937 random(1);
  int bounded = 0;
  for (const Classified& each : classified(file)) {
    CAPTURE(each.fen);
    Position position = position_of(each.fen);
    std::optional<Reaches> reaches;
    for (int ply = 0; ply < 500; ++ply) {
      if (!reaches) reaches = Reaches::of(position);
      if (reaches) REQUIRE(within(*reaches, position.board()));
      const MoveList moves = legal_moves(position);
      if (moves.empty()) break;
      position = position.after(moves[random() % moves.size()]);
    }
    bounded += reaches ? 1 : 0;
  }
  CHECK(bounded > 300);
}

}  // namespace
}  // namespace sixfold::chess
