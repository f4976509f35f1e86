// Plays any rules in a terminal. Type an action, `undo`, `perft DEPTH` or `ai`.
#include <iostream>
#include <string>

#include <sixfold/ai/player.hpp>
#include <sixfold/base/text.hpp>
#include <sixfold/game/game.hpp>

namespace {

using sixfold::game::Game;

void play(Game& game, const std::string& action) {
  const auto step = game.play(action);
  if (!step) {
    std::cout << "refused: " << step.error().message << '\n';
    return;
  }
  std::cout << "side " << step->side << ": " << step->notation << '\n';
  if (const auto outcome = game.outcome()) std::cout << "over: " << name(outcome->reason) << '\n';
}

void obey(Game& game, const std::string& line) {
  if (line == "undo") {
    std::cout << (game.undo() ? game.position() : "nothing to undo") << '\n';
  } else if (line.starts_with("perft ")) {
    const auto depth = sixfold::parse_int(line.substr(line.find(' ') + 1));
    std::cout << (depth ? std::to_string(game.perft(*depth)) : "perft needs a depth") << '\n';
  } else if (line != "ai") {
    play(game, line);
  } else if (const auto found = sixfold::ai::search(game, {.time_ms = 200})) {
    play(game, found->lines.front().actions.front());
  } else {
    std::cout << "refused: " << found.error().message << '\n';
  }
}

}  // namespace

int main(int argc, char** argv) {
  const auto game =
      sixfold::game::find_rules(argc > 1 ? argv[1] : "classic").and_then([](const auto& rules) {
        return sixfold::game::start({rules});
      });
  if (!game) {
    std::cerr << game.error().message << '\n';
    return 2;
  }
  for (std::string line; std::getline(std::cin, line);) {
    obey(**game, std::string(sixfold::trim(line)));
  }
}
