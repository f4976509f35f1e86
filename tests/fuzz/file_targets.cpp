#include <sstream>

#include "engine-core/cube/profile.hpp"
#include "engine-core/game/records/game_file.hpp"
#include "engine-core/game/records/rules_file.hpp"
#include "engine-core/puzzle/puzzle_file.hpp"
#include "tests/fuzz/targets.hpp"

namespace sixfold::fuzz {

bool rules_file(std::string_view input) {
  const auto rules = records::read_rules(input);
  if (!accepted(rules)) return false;
  const auto again = read_back(records::read_rules(records::write_rules(*rules)));
  require(*again.profile == *rules->profile, "rules read back with the same parameters");
  for (const game::Lineup& lineup : rules->lineups) {
    const auto game = game::start({.rules = *rules, .sides = lineup.sides});
    require(game && (*game)->perft(1) > 0, "accepted rules start a game with each lineup");
  }
  return true;
}

bool game_file(std::string_view input) {
  const auto game = records::read_game(input);
  if (!accepted(game)) return false;
  const std::string text = records::write_game(**game);
  const auto again = read_back(records::read_game(text));
  require(records::write_game(*again) == text, "a saved game reads back as itself");
  require(again->hash() == (*game)->hash(), "a saved game replays to the same position");
  return true;
}

bool puzzle_file(std::string_view input) {
  std::istringstream text{std::string(input)};
  auto reader = puzzle::PuzzleReader::open(text);
  if (!accepted(reader)) return false;
  bool any = false;
  while (const auto read = reader->next()) {
    if (!accepted(*read)) continue;
    any = true;
    std::istringstream written(std::string(puzzle::file_header) + file_line(**read));
    auto again = read_back(read_back(puzzle::PuzzleReader::open(written)).next().value());
    // A source that was cut short or cleaned may lose a space at its end.
    again.source = (*read)->source;
    require(again == **read, "a saved puzzle reads back as itself");
    std::vector<std::string> solution;
    for (std::size_t i = 1; i < again.moves.size(); i += 2) solution.push_back(again.moves[i]);
    require(read_back(judge(again, solution)).status == puzzle::Verdict::Status::solved,
            "a puzzle's own line solves it");
  }
  return any;
}

}  // namespace sixfold::fuzz
