#include <boost/json/parse.hpp>
#include <boost/json/value.hpp>
#include <doctest/doctest.h>

#include "engine-core/cube/perft.hpp"
#include "tests/engine-core/cube/positions.hpp"
#include "tests/engine-core/game/games.hpp"
#include "tests/support/files.hpp"

namespace sixfold::cube::test {
namespace {

std::string vectors(const std::string& name) {
  return sixfold::test::read_file(sixfold::test::source_path("tests/vectors/" + name));
}

std::string text(const boost::json::value& object, std::string_view key) {
  return std::string(object.at(key).as_string());
}

void check_game(const boost::json::value& vector) {
  const auto game =
      game::test::played({game::test::rules(text(vector, "rules")), "", text(vector, "sides"),
                          static_cast<int>(vector.at("rounds").as_int64())});
  const auto& positions = vector.at("positions").as_object();
  CHECK(game->position() == text(vector.at("positions"), "0"));

  const std::string actions = text(vector, "actions");
  std::size_t played = 0;
  for (const auto action : words(actions)) {
    CAPTURE(played);
    REQUIRE(game->legal_actions().size() == vector.at("legal").at(played).as_int64());
    accepted(game->play(action));
    if (const auto* expected = positions.if_contains(std::to_string(++played))) {
      REQUIRE(game->position() == std::string(expected->as_string()));
    }
  }
  const game::Outcome outcome = game->outcome().value();
  for (const Side side : all_sides) {
    CHECK(outcome.places.at(side - 1) == vector.at("places").at(side - 1).as_int64());
  }
  if (vector.as_object().contains("reason")) CHECK(name(outcome.reason) == text(vector, "reason"));
}

TEST_CASE("every cube position vector has its legal actions and perft counts") {
  const auto all = boost::json::parse(vectors("cube-positions.json"));
  REQUIRE(all.as_array().size() > 100);
  for (const auto& vector : all.as_array()) {
    INFO(text(vector, "rules"), " ", text(vector, "position"));
    const Position position = at(text(vector, "rules"), text(vector, "position"));
    CHECK(joined(legal(position)) == text(vector, "actions"));
    for (int depth = 1; const auto& count : vector.at("perft").as_array()) {
      CHECK(perft(position, depth++) == count.as_int64());
    }
  }
}

TEST_CASE("every cube game vector replays to its positions and places") {
  for (const std::string name : {"cube-games.jsonl", "cube-games-2.jsonl"}) {
    const std::string file = vectors(name);
    const auto lines = split(trim(file), '\n');
    REQUIRE(lines.size() > 40);
    for (std::size_t line = 0; line < lines.size(); ++line) {
      INFO(name, ", line ", line + 1);
      check_game(boost::json::parse(lines[line]));
    }
  }
}

}  // namespace
}  // namespace sixfold::cube::test
