#include "engine-core/chess/engine/engine.hpp"
#include "engine-core/training/chess_self_play.hpp"
#include "tests/engine-core/chess/positions.hpp"

namespace sixfold::training {
namespace {

int score_of(const ChessSample& sample) {
  return static_cast<std::int16_t>(sample[24] | sample[25] << 8);
}

TEST_CASE("a sample holds the board as the mover sees it, and the score") {
  const ChessSample sample = pack(chess::position_of("4k3/1q6/8/8/8/8/P7/K6R b"), -1234);
  CHECK(to_fen(position_of(sample).value()) == "k6r/p7/8/8/8/8/1Q6/4K3 w - - 0 1");
  CHECK(score_of(sample) == -1234);

  ChessSample damaged{};
  damaged.fill(0xFF);
  CHECK_FALSE(position_of(damaged).has_value());
}

TEST_CASE("self-play repeats with its seed, and labels positions for the side to move") {
  const auto game = [](std::uint64_t seed) {
    chess::Engine engine({.hash_mb = 1, .evaluation = chess::Evaluation::classical});
    const Teacher teacher = [&engine](const chess::History& history) {
      return engine.search(history, {.depth = 2, .top = 4});
    };
    return play_game(teacher, seed).value();
  };
  const auto samples = game(1);
  CHECK(samples == game(1));
  CHECK(samples != game(2));

  int clear = 0;
  int agreeing = 0;
  for (const ChessSample& sample : samples) {
    const int evaluation = chess::opinions(position_of(sample).value()).classical;
    if (std::abs(evaluation) < 100) continue;
    ++clear;
    if ((evaluation > 0) == (score_of(sample) > 0)) ++agreeing;
  }
  CHECK(clear > 20);
  CHECK(agreeing > clear * 9 / 10);
}

TEST_CASE("a teacher's failure ends the game with its cause") {
  const Teacher teacher = [](const chess::History& /*history*/) -> Result<SearchResult> {
    return refuse(ErrorCode::engine_failed, "it has ended");
  };
  CHECK(chess::refusal(play_game(teacher, 1)) == "it has ended");
}

}  // namespace
}  // namespace sixfold::training
