#include "engine-core/chess/perft.hpp"

#include <algorithm>
#include <cstdlib>

#include "engine-core/base/text.hpp"
#include "tests/engine-core/chess/positions.hpp"
#include "tests/support/files.hpp"

using namespace sixfold;
using namespace sixfold::chess;

namespace {

/// Counts by making every move as a game would, without the short cuts of `perft`.
std::uint64_t count_by_playing(const Position& position, int depth) {
  if (depth == 0) return 1;
  std::uint64_t total = 0;
  for (const Move move : legal_moves(position)) {
    total += count_by_playing(position.after(move), depth - 1);
  }
  return total;
}

/// Checks published counts up to a size: SIXFOLD_PERFT_NODES, where "all" lifts the limit.
class Suite {
 public:
  Suite() {
    if (const char* limit = secure_getenv("SIXFOLD_PERFT_NODES")) {
      most_nodes_ = std::string_view(limit) == "all" ? ~std::uint64_t{0} : std::stoull(limit);
    }
  }

  void check(const Position& position, std::string_view depth, std::string_view count) {
    const std::uint64_t expected = std::stoull(std::string(count));
    if (expected > most_nodes_) return;
    INFO(to_fen(position), " at depth ", depth);
    CHECK(perft(position, *parse_int(depth)) == expected);
    if (expected <= most_portable_nodes) {
      CHECK(perft(position, *parse_int(depth), Instructions::portable) == expected);
    }
    ++checked;
  }

  /// Reads lines of the form "FEN ;D1 20 ;D2 400".
  void check_epd(const std::string& name, Variant variant) {
    const std::string text = test::read_file(test::data_path(name));
    for (const auto line : split(trim(text), '\n')) {
      const auto fields = split(line, ';');
      const Position position = position_of(fields[0], variant);
      for (const auto field : std::span(fields).subspan(1)) {
        check(position, words(field).at(0).substr(1), words(field).at(1));
      }
    }
  }

  int checked = 0;

 private:
  static constexpr std::uint64_t most_portable_nodes = 200'000;
  std::uint64_t most_nodes_ = 2'000'000;
};

}  // namespace

TEST_CASE("perft gives the known counts, with and without BMI2 and by playing each move") {
  struct Known {
    std::string_view fen;
    int depth;
    std::uint64_t nodes;
    Variant variant = Variant::standard;
  };
  for (const Known& known : std::initializer_list<Known>{
           {start_fen, 0, 1},
           {start_fen, 1, 20},
           {start_fen, 4, 197'281},
           {kiwipete, 2, 2'039},
           {kiwipete, 4, 4'085'603},
           // Stockfish 15.1 gave the counts from here on.
           // En passant that bares the king along a rank, that takes a checker, and along a pin.
           {"8/8/8/K2pP2r/8/8/8/7k w - d6", 5, 55'203},
           {"8/8/8/2k5/3Pp3/8/8/4K3 b - d3", 5, 17'879},
           {"1b5k/8/8/3pP3/8/6K1/8/8 w - d6", 5, 36'059},
           // Promotions under pins and with captures of rooks that could castle.
           {"r3k2r/1P4P1/8/8/8/8/1p4p1/R3K2R w KQkq -", 4, 764'007},
           {"2b1r2k/3PP3/4K3/8/8/8/8/8 w - -", 4, 13'893},
           // Many pins at once, and a double check.
           {"k3r3/1b5b/2P1RP2/8/r1QNK1Br/3P1R2/2q1B3/4r2b w - -", 3, 6'457},
           {"4r1k1/8/8/8/8/5n2/3Q4/R3K2R w KQ -", 4, 54'122},
           // A rook that shields its king, and a king and rook that swap or stay.
           {"4k3/8/8/8/8/8/8/rR2K3 w B -", 4, 21'690, Variant::chess960},
           {"1r4kr/6p1/8/8/8/8/8/3R1KR1 w GDhb -", 4, 295'530, Variant::chess960},
           {"2rk3r/3p4/8/8/8/8/8/RK1R4 w DAhc -", 4, 245'343, Variant::chess960},
       }) {
    INFO(known.fen);
    const Position position = position_of(known.fen, known.variant);
    CHECK(perft(position, known.depth) == known.nodes);
    CHECK(perft(position, known.depth, Instructions::portable) == known.nodes);
    CHECK(count_by_playing(position, known.depth) == known.nodes);
  }
}

TEST_CASE("the portable and the fastest instructions list the same moves in random games") {
  for (unsigned seed = 0; seed < 60; ++seed) {
    const History game = random_game(seed);
    for (const Position& position : game.positions()) {
      const MoveList moves = legal_moves(position, Instructions::portable);
      REQUIRE(std::ranges::equal(moves, legal_moves(position, Instructions::fastest)));
      REQUIRE(perft(position, 1) == moves.size());
    }
  }
}

TEST_CASE("the hash and the rights kept through random games are those of the FEN read afresh") {
  for (unsigned seed = 0; seed < 100; ++seed) {
    const History game = random_game(seed);
    for (const Position& position : game.positions()) {
      for (const auto style : {CastlingStyle::x_fen, CastlingStyle::shredder}) {
        const std::string fen = to_fen(position, style);
        INFO(fen);
        REQUIRE(position_of(fen, position.variant()) == position);
      }
    }
  }
}

TEST_CASE("the standard perft suite passes" * doctest::skip(test::no_data())) {
  Suite suite;
  suite.check_epd("perft/standard.epd", Variant::standard);
  CHECK(suite.checked >= 378);
}

TEST_CASE("the Chess960 perft suite passes" * doctest::skip(test::no_data())) {
  Suite suite;
  suite.check_epd("perft/chess960.epd", Variant::chess960);
  CHECK(suite.checked >= 3 * 960);
}

TEST_CASE("the suite of tricky perft positions passes" * doctest::skip(test::no_data())) {
  Suite suite;
  const std::string text = test::read_file(test::data_path("perft/tricky.perft"));
  std::string_view fen;
  for (const auto line : split(text, '\n')) {
    if (line.starts_with("epd ")) fen = line.substr(4);
    if (!line.starts_with("perft ")) continue;
    suite.check(position_of(fen, Variant::chess960), words(line).at(1), words(line).at(2));
  }
  CHECK(suite.checked >= 19);
}
