#include "engine-core/chess/engine/accumulator_stack.hpp"
#include "engine-core/chess/engine/classical.hpp"
#include "tests/engine-core/chess/engine/searches.hpp"
#include "tests/support/files.hpp"

using namespace sixfold;
using namespace sixfold::chess;

namespace {

/// Without the piece-square terms, so that a pair of positions differs in one thing.
int plain(std::string_view fen) {
  return classical_score(position_of(fen), {.piece_squares = false});
}

Result<std::shared_ptr<const eval::ChessNetwork>> parsed(const std::string& file) {
  return eval::ChessNetwork::parse(
      {reinterpret_cast<const unsigned char*>(file.data()), file.size()});
}

}  // namespace

TEST_CASE("the classical evaluation knows pawn structure") {
  const int sound = plain("4k3/ppp5/8/8/8/8/PPP5/4K3 w");
  CHECK(plain("4k3/ppp5/8/8/8/1P6/1PP5/4K3 w") < plain("4k3/ppp5/8/8/8/1P6/P1P5/4K3 w"));
  CHECK(plain("4k3/ppp5/8/8/8/8/PP1P4/4K3 w") < sound);
  CHECK(plain("4k3/pp6/8/6P1/8/8/P7/4K3 w") > plain("4k3/pp6/8/2P5/8/8/P7/4K3 w"));
}

TEST_CASE("the classical evaluation likes mobility and the bishop pair") {
  CHECK(plain("4k3/7p/8/8/3N4/8/7P/4K3 w") > plain("4k3/7p/8/8/8/8/7P/N3K3 w"));
  const int none = plain("4k3/8/8/8/8/8/8/K7 w");
  const int light = plain("4k3/8/8/8/8/8/8/K4B2 w") - none;
  const int dark = plain("4k3/8/8/8/8/8/8/K1B5 w") - none;
  CHECK(plain("4k3/8/8/8/8/8/8/K1B2B2 w") - none > light + dark + 20);
}

TEST_CASE("the king shelters in the middle game and takes the centre in the ending") {
  const auto score = [](std::string_view fen, Switches switches = {}) {
    return classical_score(position_of(fen), switches);
  };
  const auto* sheltered = "rnbq1rk1/pppppppp/8/8/8/8/3PPPPP/RNBQ1RK1 w";
  const auto* exposed = "rnbq1rk1/pppppppp/8/8/8/8/PPPPP3/RNBQ1RK1 w";
  CHECK(score(sheltered) - score(sheltered, {.king_safety = false}) >
        score(exposed) - score(exposed, {.king_safety = false}) + 50);
  CHECK(score("rnbqkbnr/pppppppp/8/8/3K4/8/PPPPPPPP/RNBQ1BNR w") < score(start_fen));
  CHECK(score("4k3/p7/8/8/3K4/8/P7/8 w") > score("4k3/p7/8/8/8/8/P7/7K w"));
  CHECK(plain("4k3/p7/8/8/3K4/8/P7/8 w") == plain("4k3/p7/8/8/8/8/P7/7K w"));
}

TEST_CASE("both evaluations are blind to colour, and see a queen's advantage") {
  const Opinions white_view = opinions(position_of("r3k2r/p1p2ppp/2n5/3q4/8/2P2N2/PP3PPP/R3K2R w"));
  const Opinions black_view = opinions(position_of("r3k2r/pp3ppp/2p2n2/8/3Q4/2N5/P1P2PPP/R3K2R b"));
  CHECK(white_view.classical == black_view.classical);
  CHECK(white_view.network == black_view.network);
  CHECK(white_view.classical < -400);
  CHECK(white_view.network < -600);
}

TEST_CASE("the network scores a spare queen as a queen, and well above a spare bishop") {
  std::vector<int> queens;
  std::vector<int> margins;
  for (unsigned seed = 1; seed < 400; seed += 2) {
    const History game = random_game(seed);
    for (const Position& position :
         game.positions().first(std::min<std::size_t>(game.moves().size(), 24))) {
      const auto without = [&position](PieceType type) -> std::optional<int> {
        const Color rival = opponent(position.turn());
        Setup setup = position.setup();
        if (count(setup.board.occupied()) < 32) return std::nullopt;
        setup.board.toggle({rival, type}, bit(first(setup.board.pieces(rival, type))));
        const auto poorer = Position::from(setup);
        return poorer ? std::optional(opinions(*poorer).network) : std::nullopt;
      };
      const auto queen_up = without(queen);
      const auto bishop_up = without(bishop);
      if (!queen_up || !bishop_up) continue;
      queens.push_back(*queen_up);
      margins.push_back(*queen_up - *bishop_up);
    }
  }
  REQUIRE(queens.size() > 1000);
  std::ranges::sort(queens);
  std::ranges::sort(margins);
  CHECK(queens[queens.size() / 20] > 750);
  CHECK(queens[queens.size() / 2] < 1200);
  CHECK(margins[margins.size() / 20] > 350);
}

TEST_CASE("the network's incremental SIMD score equals the scalar one made from nothing") {
  const auto& network = eval::ChessNetwork::built_in();
  AccumulatorStack fresh(network, 0, eval::ChessKernels::scalar());
  for (unsigned seed = 0; seed < 40; ++seed) {
    const History game = random_game(seed);
    AccumulatorStack stack(network, game.moves().size());
    const auto agree = [&](std::size_t ply) {
      fresh.reset();
      REQUIRE(stack.score(game.positions()[ply]) == fresh.score(game.positions()[ply]));
    };
    // Some positions are passed over, so that the stack must catch up, and are scored on the way
    // back.
    for (std::size_t ply = 0; ply < game.moves().size(); ++ply) {
      if (ply % (1 + seed % 5) == 0) agree(ply);
      stack.push(game.positions()[ply], game.moves()[ply]);
    }
    for (std::size_t ply = game.moves().size(); ply > 0; --ply, stack.pop()) agree(ply);
  }
}

TEST_CASE("a network file is refused with the cause") {
  const std::string path = test::source_path("engine-core/eval/chess.nnue");
  const std::string file = test::read_file(path);
  CHECK(eval::ChessNetwork::load(path).has_value());
  CHECK(refusal(parsed("")).contains("does not start with"));
  CHECK(refusal(parsed(file.substr(0, 1000))).contains("shorter"));
  CHECK(refusal(parsed(file + "\n")).contains("longer"));
  CHECK(refusal(parsed(file.substr(0, 40))).contains("header"));
  CHECK(refusal(parsed(std::string(file).replace(28, 1, "\1"))).contains("width"));
  CHECK(refusal(parsed(std::string(file).replace(32, 1, "\x10"))).contains("buckets"));
  CHECK(refusal(parsed(std::string(file).replace(64, 1, "\xFF\x7F"))).contains("overflow"));
  CHECK(refusal(eval::ChessNetwork::load("/no/such.nnue")).contains("No such file"));
  CHECK(refusal(eval::ChessNetwork::load(test::source_path("docs"))).contains("directory"));
}

TEST_CASE("a network's file gives back every weight that it can have") {
  eval::ChessNetwork network(2, {0, 2, 1});
  int weight = 0;
  for (auto& block : network.hidden) {
    for (auto& unit : block) unit = static_cast<std::int16_t>(weight++ % 2047 - 1023);
  }
  network.output.back().back() = -128;
  network.output_biases.back() = -7;
  const auto read = *parsed(network.file());
  CHECK(read->king_buckets == network.king_buckets);
  CHECK(std::ranges::equal(read->hidden, network.hidden));
  CHECK(read->output == network.output);
  CHECK(read->output_biases == network.output_biases);
}

TEST_CASE("a network file of version 1 scores as its description says") {
  std::string file = "sixfold-chess-network/1\n";
  constexpr std::size_t output_at = 64 + 2 * 768 * 256;
  constexpr std::size_t biases_at = output_at + 2 * 8 * 2 * 256;
  file.resize(biases_at + 4 * 8);
  // The mover's pawn on h2 is on a2 once the board is mirrored, and fills the last unit.
  file[64 + 2 * (8 * 256 + 255)] = '\xFF';
  file[output_at + 2 * 255] = 32;
  const EngineOptions options{.network = *parsed(file)};
  CHECK(opinions(position_of("k7/8/8/8/8/8/7P/7K w"), options).network == 100);
  CHECK(opinions(position_of("k7/8/8/8/8/8/7P/K7 w"), options).network == 0);
  CHECK(opinions(position_of("7k/7p/8/8/8/8/8/K7 b"), options).network == 100);
}

TEST_CASE("the engine uses the network that it is given") {
  EngineOptions options = small();
  const auto* fen = "4k3/p7/8/8/8/8/PPP5/R3K3 w";
  CHECK(think(fen, {.depth = 2}, options).lines.at(0).score > 300);
  options.network = *parsed(eval::ChessNetwork(1, {}).file());
  CHECK(think(fen, {.depth = 2}, options).lines.at(0).score == 0);
  CHECK(opinions(position_of(fen), options).network == 0);
}
