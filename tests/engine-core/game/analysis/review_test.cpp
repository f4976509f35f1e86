#include "engine-core/game/analysis/review.hpp"

#include <boost/json/parse.hpp>

#include "engine-core/base/text.hpp"
#include "engine-core/chess/notation.hpp"
#include "engine-core/eval/chess_network.hpp"
#include "tests/engine-core/chess/positions.hpp"

namespace sixfold::analysis {
namespace {

boost::json::array reviewed(std::string_view fen, std::string_view moves) {
  chess::History history(chess::position_of(fen));
  for (const auto move : words(moves)) history.play(parse_move(history.current(), move).value());
  const auto evaluator = make_chess_evaluator(eval::ChessNetwork::built_in());
  Review review(history);
  review.advance(*evaluator);
  return boost::json::parse(review.json()).at("positions").as_array();
}

void check_throws_away_a_mate(const boost::json::array& positions) {
  const auto& before = positions.at(positions.size() - 2);
  CHECK(before.at("best").at("mate") == 1);
  CHECK(before.at("played").at("score") == 0);
  CHECK(positions.back().at("score") == 0);
  CHECK_FALSE(positions.back().as_object().contains("best"));
}

TEST_CASE("a last move that draws scores as a draw, and the review ends level") {
  const std::string board = "7k/8/6K1/8/8/8/8/R7 b - - ";
  const std::string round = "Kg8 Rb1 Kh8 Ra1 ";
  check_throws_away_a_mate(reviewed(board + "0 1", round + round));
  check_throws_away_a_mate(reviewed(board + "0 1", round + round + round + round));
  check_throws_away_a_mate(reviewed(board + "98 90", "Kg8 Rb1"));
  check_throws_away_a_mate(reviewed(board + "148 90", "Kg8 Rb1"));
  check_throws_away_a_mate(reviewed("7k/8/6K1/8/8/8/8/5Q2 w", "Qf7"));
  check_throws_away_a_mate(reviewed("7k/4P3/6K1/8/8/8/8/8 w", "e8=N"));
}

TEST_CASE("a draw that saves a lost game is its best move") {
  const auto positions = reviewed("7k/8/8/8/8/8/8/KQ6 b - - 99 90", "Kg7");
  CHECK(positions.front().at("score") == 0);
  CHECK(positions.front().at("best").at("notation") == "Kg7");
}

}  // namespace
}  // namespace sixfold::analysis
