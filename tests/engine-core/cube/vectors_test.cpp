#include <boost/json/parse.hpp>
#include <boost/json/value.hpp>
#include <doctest/doctest.h>

#include "positions.hpp"
#include "sixfold/cube/perft.hpp"
#include "tests/support/files.hpp"

namespace sixfold::cube::test {
namespace {

std::string vectors(const std::string& name) {
  return sixfold::test::read_file(sixfold::test::source_path("tests/vectors/" + name));
}

std::string text(const boost::json::value& object, std::string_view key) {
  return std::string(object.at(key).as_string());
}

void check_game(const boost::json::value& game) {
  Position position = start(text(game, "rules"), text(game, "sides"),
                            static_cast<int>(game.at("rounds").as_int64()));
  const auto& positions = game.at("positions").as_object();
  CHECK(position.text() == text(game.at("positions"), "0"));

  const std::string actions = text(game, "actions");
  std::size_t played = 0;
  for (const auto action : words(actions)) {
    CAPTURE(played);
    REQUIRE(position.count_actions() == game.at("legal").at(played).as_int64());
    position.play(accepted(read_action(position, action)));
    if (const auto* expected = positions.if_contains(std::to_string(++played))) {
      REQUIRE(position.text() == std::string(expected->as_string()));
    }
  }
  CHECK(position.over());
  for (const Side side : all_sides) {
    CHECK(position.standing().places()[side] == game.at("places").at(side - 1).as_int64());
  }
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
  const std::string file = vectors("cube-games.jsonl");
  const auto lines = split(trim(file), '\n');
  REQUIRE(lines.size() > 40);
  for (std::size_t line = 0; line < lines.size(); ++line) {
    CAPTURE(line);
    check_game(boost::json::parse(lines[line]));
  }
}

}  // namespace
}  // namespace sixfold::cube::test
