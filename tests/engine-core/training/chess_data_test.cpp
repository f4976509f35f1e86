#include <algorithm>
#include <sstream>

#include "engine-core/chess/engine/engine.hpp"
#include "engine-core/chess/engine/shallow_search.hpp"
#include "engine-core/training/chess_data_set.hpp"
#include "engine-core/training/chess_learner.hpp"
#include "engine-core/training/chess_self_play.hpp"
#include "tests/engine-core/chess/positions.hpp"

namespace sixfold::training {
namespace {

int classical(const chess::Position& position) { return chess::opinions(position).classical; }

int material(const chess::Position& position) {
  const auto& sides = position.board().sides;
  return 100 *
         (chess::count(sides[position.turn()]) - chess::count(sides[opponent(position.turn())]));
}

constexpr eval::ChessNetwork::KingBuckets two_buckets{0, 0, 1, 1, 1, 1, 1, 1};

TEST_CASE("a sample holds the board as the mover sees it, and the score") {
  const ChessSample sample = pack(chess::position_of("4k3/1q6/8/8/8/8/P7/K6R b"), -1234);
  const SamplePieces pieces = pieces_of(sample);
  CHECK(pieces.count == 5);
  CHECK(pieces.squares == decltype(pieces.squares){4, 9, 48, 56, 63});
  CHECK(pieces.kinds == decltype(pieces.kinds){5, 4, 6, 11, 9});
  CHECK(pieces.kings == decltype(pieces.kings){4, 56});
  CHECK(score_of(sample) == -1234);
  CHECK(is_sound(sample));

  ChessSample damaged{};
  CHECK_FALSE(is_sound(damaged));
  damaged.fill(0xFF);
  CHECK_FALSE(is_sound(damaged));
}

TEST_CASE("self-play repeats with its seed, and asks the teacher about quiet positions") {
  int checks = 0;
  const Teacher teacher = [&checks](const chess::Position& position) {
    checks += position.in_check() ? 1 : 0;
    return classical(position);
  };
  const auto samples = play_games({}, teacher, 2000, 1);
  CHECK(samples.size() == 2000);
  CHECK(checks == 0);
  CHECK(samples == play_games({}, teacher, 2000, 1));
  CHECK(samples != play_games({}, teacher, 2000, 2));
}

TEST_CASE("the learner sees the scores that the engine will") {
  std::vector<ChessSample> samples;
  std::vector<eval::ChessBoard> boards;
  for (unsigned seed = 0; seed < 20; ++seed) {
    const chess::History game = chess::random_game(seed);
    for (const chess::Position& position : game.positions()) {
      samples.push_back(pack(position, 0));
      boards.push_back(network_board(position));
    }
  }
  const eval::ChessNetwork& network = *eval::ChessNetwork::built_in();
  std::vector<std::int32_t> scores(boards.size());
  evaluate_simd(network, boards, scores);
  ChessGradient gradient;
  CHECK(std::ranges::equal(gradient.forward(network, samples), scores));
}

TEST_CASE("the learner learns, and goes on from a checkpoint as if it had not stopped") {
  const auto samples = play_games({}, material, 2000, 1);
  ChessLearner learner(1, two_buckets, 1);
  constexpr float rate = 0.0003F;
  const double first_loss = learner.learn(samples, rate);
  for (int step = 0; step < 60; ++step) learner.learn(samples, rate);
  std::stringstream checkpoint;
  learner.save(checkpoint);
  CHECK(learner.learn(samples, rate) < first_loss / 5);

  ChessLearner resumed(1, two_buckets, 2);
  REQUIRE(resumed.restore(checkpoint));
  resumed.learn(samples, rate);
  CHECK(resumed.network().file() == learner.network().file());
  checkpoint = std::stringstream(checkpoint.str());
  CHECK_FALSE(ChessLearner(2, two_buckets, 1).restore(checkpoint));
}

TEST_CASE("no sample is drawn again before all have been") {
  ChessDataSet data;
  for (int score = 0; score < 1000; ++score) {
    data.training.push_back(pack(chess::position_of(chess::start_fen), score));
  }
  std::vector<ChessSample> drawn(1000);
  for (std::size_t step = 0; step < 10; ++step) {
    data.draw(step, std::span(drawn).subspan(100 * step, 100));
  }
  CHECK_FALSE(std::ranges::equal(drawn, data.training));
  CHECK(std::ranges::is_permutation(drawn, data.training));
}

}  // namespace
}  // namespace sixfold::training
