#include "server/seats/reviews.hpp"

#include <algorithm>
#include <vector>

#include <boost/json/parse.hpp>
#include <doctest/doctest.h>

#include "engine-core/chess/moves.hpp"
#include "engine-core/game/chess_game.hpp"
#include "tests/server/support/await.hpp"

using namespace sixfold;
using namespace sixfold::server;

namespace {

/// Asks for reviews, and writes down how many positions each answer has: 0 if it was refused.
struct Readers {
  void ask(std::size_t positions) {
    const auto game = game::start({game::find_rules("chess").value(), "k7/p7/8/8/8/8/P7/K7 w - -"});
    chess::History history = game::chess_history(*game.value());
    while (history.positions().size() < positions) {
      const auto moves = chess::legal_moves(history.current());
      history.play(*std::ranges::find_if(moves, [&](chess::Move move) {
        return history.current().board().type_at(move.from()) == chess::king;
      }));
    }
    test::start(loop, reviews.ask(std::move(history)), [this](const auto& json) {
      answers.push_back(json ? boost::json::parse(*json).at("positions").as_array().size() : 0);
    });
    ++asked;
  }

  std::vector<std::size_t> wait() {
    loop.run_until([&] { return answers.size() == asked; });
    return answers;
  }

  Loop loop;
  std::unique_ptr<gpu::Farm> farm = gpu::Farm::start({.backend = gpu::Backend::simd}).value();
  Reviews reviews{loop, *farm};
  std::vector<std::size_t> answers;
  std::size_t asked = 0;
};

}  // namespace

TEST_CASE("a short review is not held up by long ones that were asked for first") {
  Readers readers;
  for (const std::size_t positions : {900, 900, 40}) readers.ask(positions);
  CHECK(readers.wait() == std::vector<std::size_t>{40, 900, 900});
}

TEST_CASE("long reviews cannot fill the queue against a short one") {
  Readers readers;
  for (std::size_t i = 0; i <= Reviews::max_waiting; ++i) readers.ask(300);
  readers.ask(40);
  const auto answers = readers.wait();
  CHECK(std::ranges::count(answers, 40) == 1);
  CHECK(std::ranges::count(answers, 0) == 1);
}
