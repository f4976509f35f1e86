#include "engine-core/chess/engine/shallow_search.hpp"

#include <doctest/doctest.h>

#include "engine-core/base/split_mix.hpp"
#include "engine-core/chess/engine/accumulator_stack.hpp"
#include "engine-core/chess/moves.hpp"
#include "tests/engine-core/chess/engine/searches.hpp"

namespace sixfold::chess {
namespace {

struct Counting final : eval::ChessEvaluator {
  void evaluate(std::span<const eval::ChessBoard> boards, std::span<std::int32_t> scores) override {
    ++batches;
    eval::evaluate_simd(*eval::ChessNetwork::built_in(), boards, scores);
  }

  int batches = 0;
};

TEST_CASE("whole boards score as the search's incremental network does") {
  const auto& network = eval::ChessNetwork::built_in();
  for (std::uint64_t game = 0; game < 10; ++game) {
    Position position = position_of(start_fen);
    for (int ply = 0; ply < 300 && !legal_moves(position).empty(); ++ply) {
      const eval::ChessBoard board = network_board(position);
      std::int32_t scalar = 0;
      std::int32_t simd = 1;
      eval::evaluate_scalar(*network, {&board, 1}, {&scalar, 1});
      eval::evaluate_simd(*network, {&board, 1}, {&simd, 1});
      REQUIRE(scalar == AccumulatorStack(network, 0).score(position));
      REQUIRE(simd == scalar);
      const MoveList moves = legal_moves(position);
      position = position.after(moves[split_mix(game, ply) % moves.size()]);
    }
  }
}

TEST_CASE("one batch finds a hanging queen, a poisoned pawn, a mate, and the ends of games") {
  const std::vector positions{
      position_of("rnb1kbnr/pppp1ppp/8/4p3/4P2q/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3"),
      position_of("r1bqkbnr/pppp1ppp/2n5/4p2Q/4P3/8/PPPP1PPP/RNB1KBNR w KQkq - 2 3"),
      position_of("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"),
      position_of("R5k1/5ppp/8/8/8/8/8/4K3 b - - 1 1"),
      position_of("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1")};
  Counting evaluator;
  const auto results = shallow_search(positions, evaluator);
  CHECK(evaluator.batches == 1);
  const auto score_of = [&](std::size_t index, std::string_view move) {
    const Move played = parse_move(positions[index], move).value();
    return std::ranges::find(results[index].moves, played, &ShallowResult::ScoredMove::move)->score;
  };

  CHECK(to_san(positions[0], results[0].moves.front().move) == "Nxh4");
  CHECK(results[0].moves.size() == legal_moves(positions[0]).size());
  CHECK(results[0].network == opinions(positions[0]).network);
  CHECK(results[0].score > 300);
  CHECK(score_of(1, "Qxe5+") < results[1].score - 300);
  CHECK(score_of(2, "Ra8#") == score_of_mate(1));
  CHECK(results[2].score == score_of_mate(1));
  CHECK(results[3].score == -mate_score);
  CHECK(results[4].score == 0);
  CHECK(results[4].moves.empty());
}

TEST_CASE("the top level has its root ranked in one batch, and the lower levels do not") {
  const History history(position_of(start_fen));
  Counting evaluator;
  const auto nodes = [&](int level, eval::ChessEvaluator* ranking) {
    return Engine(small())
        .search(history, {.depth = 5, .level = level}, {.evaluator = ranking})
        .nodes;
  };
  CHECK(nodes(5, &evaluator) == nodes(5, nullptr));
  CHECK(evaluator.batches == 0);
  CHECK(nodes(max_level, &evaluator) != nodes(max_level, nullptr));
  CHECK(evaluator.batches == 1);
}

}  // namespace
}  // namespace sixfold::chess
