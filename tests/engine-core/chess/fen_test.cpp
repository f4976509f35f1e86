#include <set>

#include "tests/engine-core/chess/positions.hpp"

using namespace sixfold;
using namespace sixfold::chess;

namespace {

std::string rewritten(std::string_view fen, Variant variant = Variant::standard) {
  return to_fen(position_of(fen, variant));
}

}  // namespace

TEST_CASE("a FEN may lack its counters and have stray spaces, a BOM or a line end") {
  const std::string board = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
  for (const std::string& text : {board + " w KQkq -", board + " w KQkq", board + " w qkQK - 0 0",
                                  "\xEF\xBB\xBF  " + board + "  w\tKQkq  -  0 1 \r\n"}) {
    CHECK(rewritten(text) == start_fen);
  }
  CHECK(rewritten(board) == board + " w - - 0 1");
}

TEST_CASE("castling rights that cannot be used are dropped") {
  CHECK(rewritten("7k/5K2/4R3/8/8/8/8/8 w KQkq - 0 1") == "7k/5K2/4R3/8/8/8/8/8 w - - 0 1");
  CHECK(rewritten("r3k1r1/8/8/8/8/8/8/R2K3R w KQkq -") == "r3k1r1/8/8/8/8/8/8/R2K3R w q - 0 1");
  CHECK(rewritten("R3k3/8/8/8/8/8/8/4K2N b Kq -") == "R3k3/8/8/8/8/8/8/4K2N b - - 0 1");
}

TEST_CASE("an en passant square on the mover's own side is ignored") {
  const Position position =
      position_of("r1bqkbnr/2pppppp/n7/1p6/8/4P3/PPPP1PPP/RNBQK1NR b KQkq b6 0 4");
  CHECK(legal_moves(position).size() == 21);
  for (const Move move : legal_moves(position)) CHECK(square_name(move.to()) != "b6");
  CHECK(to_fen(position) == "r1bqkbnr/2pppppp/n7/1p6/8/4P3/PPPP1PPP/RNBQK1NR b KQkq - 0 4");
}

TEST_CASE("a FEN names its en passant square only when the capture is legal") {
  CHECK(rewritten("7k/8/8/K2pP3/8/8/8/8 w - d6") == "7k/8/8/K2pP3/8/8/8/8 w - d6 0 1");
  for (const std::string board : {"7k/8/8/K2pP2r/8/8/8/8", "7k/8/8/K2p4/8/8/8/8",
                                  "7k/8/8/K3P3/8/8/8/8", "7k/3n4/8/K2pP3/8/8/8/8"}) {
    CHECK(rewritten(board + " w - d6") == board + " w - - 0 1");
  }
  CHECK(rewritten("4k3/8/8/8/8/8/8/4K2R w - h1") == "4k3/8/8/8/8/8/8/4K2R w - - 0 1");
}

TEST_CASE("X-FEN names the file of an inner rook only, and Shredder-FEN of every rook") {
  const std::string board = "rr2k2r/8/8/8/8/8/8/1R2KR1R w ";
  const Position position = position_of(board + "FBhb -", Variant::chess960);
  CHECK(to_fen(position) == board + "FQkb - 0 1");
  CHECK(to_fen(position, CastlingStyle::shredder) == board + "FBhb - 0 1");
  CHECK(position_of(board + "FQkb -", Variant::chess960) == position);
  CHECK(rewritten("r3k2r/8/8/8/8/8/8/R3K2R w HAha -") == "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1");
}

TEST_CASE("a refused set-up lists every problem") {
  CHECK(refusal(parse_fen("P6p/8/8/8/8/PPPPPPPP/8/KK6 w - - 0 1")) ==
        "White has 2 kings; White has 9 pawns (at most 8); Black has no king; "
        "no pawn can stand on the first or last rank: a8 h8");
  CHECK(refusal(parse_fen("4k3/4R3/8/8/8/5n2/3p4/r3K3 w - - 0 1")) ==
        "White is in check from 3 pieces at once; Black is in check but it is White's move");
  CHECK(refusal(parse_fen("7k/8/8/8/8/NNNNNNNN/NNNNNNNN/K7 w - - 0 1")) ==
        "White has 17 pieces (at most 16)");
  CHECK(refusal(parse_fen("8/8/8/8/8/8/8/K7 x KX e9 -1 z more")) ==
        "'more' follows the sixth field; the side to move must be w or b, not 'x'; "
        "castling rights must be '-', letters of KQkq or files, not 'KX'; "
        "the en passant field must be a square or '-', not 'e9'; "
        "the halfmove clock must be a whole number up to 1000000, not '-1'; "
        "the move number must be a whole number up to 1000000, not 'z'; Black has no king");
  CHECK(refusal(parse_fen("k8/7/8/3x4/8/8/8/K7 w")) ==
        "rank 8 has 9 squares instead of 8; rank 7 has 7 squares instead of 8; "
        "rank 5 has 'x', which is no piece");
  CHECK(refusal(parse_fen("")).contains("needs 8 ranks"));
}

TEST_CASE("a set-up built by hand is validated too") {
  Setup setup = position_of(start_fen).setup();
  setup.board.toggle({white, queen}, bit(*parse_square("d4")));
  CHECK(refusal(Position::from(setup)) == "White has 17 pieces (at most 16)");
  setup.board.toggle({black, knight}, bit(*parse_square("d4")));
  CHECK(refusal(Position::from(setup)).contains("more than one piece"));
}

TEST_CASE("a FEN past the size limit is refused unread") {
  CHECK(parse_fen(std::string(max_fen_bytes + 1, '8')).error().code == ErrorCode::too_large);
}

TEST_CASE("the counters stop at their limit, so the FEN still reads back") {
  const Position position = position_of("k7/8/8/8/8/8/8/KR6 b - - 1000000 1000000");
  const std::string next = to_fen(position.after(legal_moves(position)[0]));
  CHECK(rewritten(next) == "8/k7/8/8/8/8/8/KR6 w - - 1000000 1000000");
  CHECK_FALSE(parse_fen("k7/8/8/8/8/8/8/KR6 b - - 0 2147483647"));
}

TEST_CASE("the 960 start positions differ, follow the laws and have their usual numbers") {
  std::set<std::uint64_t> hashes;
  for (int number = 0; number < chess960_start_count; ++number) {
    const Position position = position_of(chess960_start(number), Variant::chess960);
    hashes.insert(position.hash());
    REQUIRE(count(position.board().rights) == 4);
    REQUIRE(count(position.board().pieces(white, bishop) & dark_squares) == 1);
  }
  CHECK(hashes.size() == 960);
  CHECK(chess960_start(0).starts_with("bbqnnrkr/"));
  CHECK(chess960_start(518) == start_fen);
  CHECK(chess960_start(959).starts_with("rkrnnqbb/"));
}

TEST_CASE("the hash tells apart turn, castling rights and en passant, and ignores the counters") {
  std::set<std::uint64_t> hashes;
  for (const std::string rest : {"w KQ d6", "w KQ -", "w K -", "w Q -", "w - -", "b - -"}) {
    hashes.insert(position_of("4k3/8/8/3pP3/8/8/8/R3K2R " + rest + " 0 1").hash());
    hashes.insert(position_of("4k3/8/8/3pP3/8/8/8/R3K2R " + rest + " 7 9").hash());
  }
  CHECK(hashes.size() == 6);
}

TEST_CASE("a stray character in a rank is shown whole") {
  CHECK(parse_fen("4k3/8/8/8/8/8/8/4♔3 w - -").error().message.contains("rank 1 has '♔'"));
}
