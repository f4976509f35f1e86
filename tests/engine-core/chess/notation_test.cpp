#include "engine-core/chess/notation.hpp"

#include "tests/engine-core/chess/positions.hpp"

using namespace sixfold;
using namespace sixfold::chess;

namespace {

/// "UCI SAN" of the move that the text names, or the refusal.
std::string read(std::string_view fen, std::string_view text, Variant variant = Variant::standard) {
  const Position position = position_of(fen, variant);
  const auto move = parse_move(position, text);
  return move ? to_uci(*move, variant) + " " + to_san(position, *move) : move.error().message;
}

constexpr std::string_view promoting = "4k3/P7/8/8/8/8/8/4K3 w - - 0 1";

}  // namespace

TEST_CASE("every legal move of random games reads back from its SAN and its UCI") {
  for (unsigned seed = 0; seed < 16; ++seed) {
    const History game = random_game(seed);
    for (const Position& position : game.positions()) {
      for (const Move move : legal_moves(position)) {
        for (const auto& text : {to_san(position, move), to_uci(move, position.variant())}) {
          INFO(to_fen(position), " ", text);
          REQUIRE(parse_move(position, text).value_or(Move::null()) == move);
        }
      }
    }
  }
}

TEST_CASE("needless disambiguation beside a pinned knight is accepted and not printed") {
  const auto* fen = "r1bqkbnr/pp1npppp/3p4/1Bp5/4P3/2P2N2/PP1P1PPP/RNBQK2R b KQkq - 0 4";
  CHECK(read(fen, "Ngf6") == "g8f6 Nf6");
  CHECK(read(fen, "Ndf6") == "'Ndf6' is illegal: the king would be in check");
  CHECK(to_fen(position_of(fen).after(*parse_move(position_of(fen), "Ngf6"))) ==
        "r1bqkb1r/pp1npppp/3p1n2/1Bp5/4P3/2P2N2/PP1P1PPP/RNBQK2R w KQkq - 1 5");
}

TEST_CASE("SAN tells pieces apart by file, then by rank, then by both") {
  const auto* fen = "1k6/8/8/8/4Q2Q/8/8/K6Q w - -";
  CHECK(read(fen, "e4e1") == "e4e1 Qee1");
  CHECK(read(fen, "h1e1") == "h1e1 Q1e1");
  CHECK(read(fen, "h4e1") == "h4e1 Qh4e1");
  CHECK(read(fen, "Qhe1") == "'Qhe1' is ambiguous: it could be Qh4e1 or Q1e1");
  CHECK(parse_move(position_of(fen), "Qe1").error().code == ErrorCode::ambiguous_action);
}

TEST_CASE("a move may be written in the ways that people write it") {
  for (const auto* text : {"Nf3", "g1f3", "Ng1-f3", "g1-f3", "nf3", "♘f3", " Nf3!?\r\n", "Nxf3+"}) {
    CHECK(read(start_fen, text) == "g1f3 Nf3");
  }
  for (const auto* text : {"a8=Q+", "a8Q+", "a8Q", "a8=q", "a8/Q", "a7a8q", "a7a8Q"}) {
    CHECK(read(promoting, text) == "a7a8q a8=Q+");
  }
  for (const auto* text : {"O-O-O", "0-0-0+", "o-o-o", "O–O–O", "e1c1", "e1a1"}) {
    CHECK(read("3k4/8/8/8/8/8/8/R3K3 w Q - 0 1", text) == "e1c1 O-O-O+");
  }
  for (const auto* text : {"exd6", "ed6", "exd6 e.p.", "exd6e.p.", "e5:d6"}) {
    CHECK(read("7k/8/8/3pP3/8/8/8/K7 w - d6", text) == "e5d6 exd6");
  }
}

TEST_CASE("a small b is a pawn and a capital B a bishop") {
  const auto* fen = "7k/8/8/8/8/2n5/1P1B4/K7 w - -";
  CHECK(read(fen, "bxc3") == "b2c3 bxc3");
  CHECK(read(fen, "Bxc3") == "d2c3 Bxc3+");
  CHECK(read(fen, "c3") == "'c3' is illegal: White has no pawn that can reach c3");
}

TEST_CASE("e1g1 is a rook's move when a rook stands on e1") {
  CHECK(read("k7/8/8/8/8/8/8/3KR3 w - -", "e1g1") == "e1g1 Rg1");
}

TEST_CASE("Chess960 castling is the king taking its rook, and a single step stays a step") {
  const auto* fen = "4k3/8/8/8/8/8/8/RK5R w KQ -";
  CHECK(read(fen, "O-O-O", Variant::chess960) == "b1a1 O-O-O");
  CHECK(read(fen, "b1c1", Variant::chess960) == "b1c1 Kc1");
  CHECK(read(fen, "b1g1", Variant::chess960) == "b1h1 O-O");
}

TEST_CASE("a Chess960 king cannot castle through its other rook") {
  const auto* fen = "4rrk1/pbbp2p1/1ppnp3/3n1pqp/3N1PQP/1PPNP3/PBBP2P1/4RRK1 w Ff - 10 18";
  CHECK(read(fen, "O-O-O", Variant::chess960) ==
        "'O-O-O' is illegal: a piece is in the way of castling");
  CHECK(legal_moves(position_of(fen, Variant::chess960)).size() == 42);
}

TEST_CASE("an illegal move is refused with its reason") {
  const auto reason = [](std::string_view fen, const std::string& text) {
    CHECK(parse_move(position_of(fen), text).error().code == ErrorCode::illegal_action);
    return read(fen, text).substr(text.size() + std::string_view("'' is illegal: ").size());
  };
  CHECK(reason(start_fen, "e4e5") == "there is no piece on e4");
  CHECK(reason(start_fen, "e7e5") == "the piece on e7 is not White's");
  CHECK(reason(start_fen, "d1d2") == "White's own piece is on d2");
  CHECK(reason(start_fen, "e2e5") == "the pawn on e2 cannot reach e5");
  CHECK(reason(start_fen, "e2d3") == "the pawn on e2 cannot reach d3");
  CHECK(reason(start_fen, "Nd4") == "White has no knight that can reach d4");
  CHECK(reason(start_fen, "Ne2e4") == "White has no such knight that can reach e4");
  CHECK(reason(start_fen, "e2e4q") == "only a pawn on the last rank is promoted");
  CHECK(reason(promoting, "a8").starts_with("a promotion needs a piece"));
  CHECK(reason(promoting, "a8=K").starts_with("a promotion needs a piece"));
  CHECK(reason(promoting, "O-O") == "White has no right to castle on that side");
  CHECK(reason("k3r3/8/8/8/8/8/8/4K2R w K -", "e1g1") == "the king cannot castle out of check");
  CHECK(reason("k4r2/8/8/8/8/8/8/4K2R w K -", "O-O").contains("through or into check"));
  CHECK(reason("k4r2/8/8/8/8/8/8/4K2R w K -", "Kf1") == "the king would be in check");
}

TEST_CASE("text that is no move is refused as malformed, and long text unread") {
  const Position start = position_of(start_fen);
  for (const auto* text : {"", " ", "+", "e", "e9", "i4", "NNf3", "e2e4e5", "--", "0000", "\xFF"}) {
    INFO(std::string(text));
    CHECK(parse_move(start, text).error().code == ErrorCode::malformed_action);
  }
  CHECK(parse_move(start, std::string(max_move_bytes + 1, 'e')).error().code ==
        ErrorCode::too_large);
}
