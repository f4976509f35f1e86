#include "engine-core/game/analysis/review.hpp"

#include <boost/json/parse.hpp>
#include <doctest/doctest.h>

#include "engine-core/cube/engine/search.hpp"
#include "engine-core/eval/cube_network.hpp"
#include "engine-core/game/cube_game.hpp"
#include "engine-core/game/forget_past.hpp"
#include "tests/engine-core/game/games.hpp"

namespace sixfold::analysis {
namespace {

using game::test::played;
using game::test::rules;

/// Gives the number of evaluations that it asked for.
std::size_t finish(Review& review) {
  std::size_t evaluations = 0;
  while (review.positions_left() > 0) {
    while (const auto batch = review.advance()) {
      evaluate_simd(*eval::built_in_cube_network(), *batch);
      evaluations += batch->positions.size();
    }
  }
  return evaluations;
}

boost::json::value whole_review(const game::Game& game, std::uint64_t nodes) {
  Review review(game, {.position_nodes = nodes, .game_nodes = 1'000'000});
  finish(review);
  return boost::json::parse(review.json());
}

boost::json::array reviewed(const std::string& fen, std::string_view moves) {
  return whole_review(*played({rules("chess"), fen}, moves), 3000).at("positions").as_array();
}

void check_throws_away_a_mate(const boost::json::array& positions) {
  const auto& before = positions.at(positions.size() - 2);
  CHECK(before.at("best").at("mate") == 1);
  CHECK(before.at("played").at("score") == 0);
  CHECK(before.at("played").at("mark") == "blunder");
  CHECK(positions.back().at("score") == 0);
  CHECK(positions.back().at("chances") == boost::json::array{0.5, 0.5});
  CHECK_FALSE(positions.back().as_object().contains("best"));
}

TEST_CASE("a last move that draws scores as a draw, and the review ends level") {
  const std::string board = "7k/8/6K1/8/8/8/8/R7 b - - ";
  const std::string round = "Kg8 Rb1 Kh8 Ra1 ";
  check_throws_away_a_mate(reviewed(board + "0 1", round + round));
  check_throws_away_a_mate(reviewed(board + "0 1", round + round + "claim"));
  check_throws_away_a_mate(reviewed(board + "0 1", round + round + round + round));
  check_throws_away_a_mate(reviewed(board + "98 90", "Kg8 Rb1"));
  check_throws_away_a_mate(reviewed(board + "148 90", "Kg8 Rb1"));
  check_throws_away_a_mate(reviewed("7k/8/6K1/8/8/8/8/5Q2 w", "Qf7"));
  check_throws_away_a_mate(reviewed("7k/4P3/6K1/8/8/8/8/8 w", "e8=N"));
}

TEST_CASE("a draw that nobody claims does not end the review") {
  const auto positions =
      reviewed("7k/8/6K1/8/8/8/8/R7 b", "Kg8 Rb1 Kh8 Ra1 Kg8 Rb1 Kh8 Ra1 Kg8 Ra8#");
  CHECK(positions.back().at("chances") == boost::json::array{1.0, 0.0});
  CHECK(positions.back().at("score") == -32000);
}

TEST_CASE("a draw that saves a lost game is its best move") {
  const auto positions = reviewed("7k/8/8/8/8/8/8/KQ6 b - - 99 90", "Kg7");
  CHECK(positions.front().at("score") == 0);
  CHECK(positions.front().at("best").at("score") == 0);
  CHECK(positions.front().at("played").at("loss") == 0.0);
}

TEST_CASE("a chess review sees a combination, marks both sides and finds the turning point") {
  const auto game =
      played({rules("chess"), "r3k3/7p/8/3N4/8/8/PP6/4K3 b"}, "h6 Nc7+ Kd7 Nxa8 resign:2");
  const auto review = whole_review(*game, 6000);
  const auto& positions = review.at("positions").as_array();
  CHECK(positions.size() == 5);
  CHECK(positions[0].at("played").at("mark") == "blunder");
  CHECK(positions[0].at("played").at("reason") == "allows Nc7+, which forks your king and rook");
  CHECK(positions[1].at("played").at("mark") == "great");
  CHECK(review.at("turning_points").at(0) == 0);
  CHECK(review.at("sides").at(0).at("accuracy").as_int64() >
        review.at("sides").at(1).at("accuracy").as_int64());
}

TEST_CASE("a forced move has no mark") {
  const auto first = reviewed("7k/8/6K1/8/8/8/8/R7 b", "Kg8").front();
  CHECK_FALSE(first.at("played").as_object().contains("mark"));
}

TEST_CASE("a cube game of any laws and line-up is reviewed step by step, rulings included") {
  for (const auto& profile : cube::every_built_in_profile()) {
    const game::Rules laws = game::cube_rules(profile);
    INFO(laws.id);
    const auto game = played({.rules = laws, .sides = laws.lineups.back().sides});
    game::test::play_on(*game, 2);
    const bool crowded = game->seats().size() > 2;
    if (crowded) game->play("timeout:1").value();
    game::test::play_on(*game, 1);
    game->play("stop").value();

    const auto review = whole_review(*game, 6);
    const auto& positions = review.at("positions").as_array();
    REQUIRE(positions.size() == game->steps().size() + 1);
    CHECK(review.at("sides").as_array().size() == game->seats().size());
    CHECK(review.at("calibrated") == cube::network_knows(*profile));
    for (std::size_t i = 0; i < game->steps().size(); ++i) {
      const game::Step& step = game->steps()[i];
      const auto& told =
          step.ruling ? positions[i].at("ruling") : positions[i].at("played").at("action");
      CHECK(told.as_string() == step.action);
    }
    CHECK_FALSE(positions.back().as_object().contains("best"));
  }
}

TEST_CASE("passing up the capture that wins a cube game is a blunder, under old laws too") {
  for (const auto* id : {"classic/1", "classic/2"}) {
    INFO(id);
    const auto game = played({.rules = rules(id),
                              .position = "a21=1K,h78=4K,e18=4R,e14=1B 4 10 14 - 3,0,0,0,0,0 - -",
                              .rounds = 10},
                             "h78h88");
    const auto review = whole_review(*game, 100);
    const auto& move = review.at("positions").at(0).at("played");
    CHECK(move.at("mark") == "blunder");
    CHECK(move.at("loss") == 1.0);
    CHECK(move.at("reason") == "misses Re1.L8xe1.L4, which wins the game");
    CHECK(review.at("turning_points") == boost::json::array{0});
  }
}

TEST_CASE("no move loses more than the graph falls") {
  const auto game = played({.rules = rules("classic"), .sides = "135", .goal = 20});
  while (!game->outcome()) game::test::play_on(*game, 1);
  const auto positions = whole_review(*game, 30).at("positions").as_array();
  int faults = 0;
  for (std::size_t i = 0; i + 1 < positions.size(); ++i) {
    const auto side = positions[i].at("side").to_number<std::size_t>() - 1;
    const auto chance = [&](std::size_t at) {
      return positions[at].at("chances").at(side).to_number<double>();
    };
    const double fall = std::max(chance(i) - chance(i + 1), 0.0);
    const auto& move = positions[i].at("played").as_object();
    CHECK(move.at("loss").to_number<double>() <= fall + 0.002);
    faults += move.at("loss").to_number<double>() > 0 ? 1 : 0;
  }
  CHECK(faults > 0);
}

TEST_CASE("a game that forgets its past goes on as one that does not") {
  std::vector<game::Rules> all{rules("chess")};
  for (const auto& profile : cube::every_built_in_profile())
    all.push_back(game::cube_rules(profile));
  for (const game::Rules& laws : all) {
    INFO(laws.id);
    const bool is_chess = laws.family == game::Family::chess;
    const auto whole = played({laws});
    const auto recent = whole->clone();
    for (int step = 0; step < 300 && !whole->outcome(); ++step) {
      is_chess ? game::forget_chess_past(*recent) : game::forget_cube_past(*recent);
      if (!is_chess) REQUIRE(recent->steps().empty());
      const bool resigns = step == 20 && whole->seats().size() > 2;
      resigns ? void(whole->play("resign:1")) : game::test::play_on(*whole, 1);
      REQUIRE(recent->play(whole->steps().back().action) == whole->steps().back());
      REQUIRE(recent->position() == whole->position());
      REQUIRE(recent->claim() == whole->claim());
    }
    CHECK(recent->steps().size() < whole->steps().size());
  }
}

TEST_CASE("a recapture is no great move") {
  const auto positions = reviewed("3qk3/8/8/8/8/8/PP6/3QK3 w", "a3 Qxd1+ Kxd1");
  CHECK(positions[2].at("played").at("mark") == "best");
}

TEST_CASE("a game with more positions than nodes is still reviewed to its end") {
  for (const auto* id : {"chess", "classic/1", "classic", "asgard"}) {
    INFO(id);
    const auto game = played({rules(id)});
    game::test::play_on(*game, 40);
    Review review(*game, {.position_nodes = 800, .game_nodes = 10});
    finish(review);
    CHECK(boost::json::parse(review.json()).at("positions").as_array().size() ==
          game->steps().size() + 1);
  }
}

TEST_CASE("a long game keeps to the game's budget, and a review tells how far it is") {
  const auto game = played({rules("classic")});
  game::test::play_on(*game, 9);
  Review review(*game, {.position_nodes = 1000, .game_nodes = 200});
  CHECK(review.gives_batches());
  CHECK(review.positions_left() == 10);
  CHECK(boost::json::parse(review.json()).at("positions").as_array().empty());
  const std::size_t evaluations = finish(review);
  CHECK(evaluations >= 100);
  CHECK(evaluations <= 300);
}

}  // namespace
}  // namespace sixfold::analysis
