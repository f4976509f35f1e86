#include "engine-core/cli/game_options.hpp"

#include "engine-core/base/letter_case.hpp"
#include "engine-core/base/text.hpp"
#include "engine-core/cli/files.hpp"
#include "engine-core/game/chess_game.hpp"
#include "engine-core/game/records/rules_file.hpp"

namespace sixfold::cli {

GameOptions& add_game_options(Command& command) {
  auto& options = command.make<GameOptions>();
  command.text("RULES", options.rules,
               "chess, chess960, classic, training, asgard, rubik, hodge, or the key of the rules "
               "file");
  command.text("--position", options.position, "A FEN or cube position; else the start");
  command.text("--sides", options.sides,
               "The sides in play, such as 135; or teams, such as 14v25v36 (cube chess)");
  command.number("--rounds", options.rounds, 0, std::numeric_limits<int>::max(),
                 "The round limit; 0 for none (cube chess)");
  command.number("--goal", options.goal, 0, std::numeric_limits<int>::max(),
                 "The points that end the game; 0 for none (cube chess)");
  command.text("--rules-file", options.rules_file, "A JSON file with rules of your own");
  return options;
}

Result<game::Rules> choose_rules(const GameOptions& options) {
  if (options.rules_file.empty()) return game::find_rules(options.rules);
  auto own = load(options.rules_file, records::read_rules);
  const std::string named = lower_case(options.rules);
  if (own && !named.empty() && named != own->key && named != own->id) {
    return refuse(ErrorCode::unknown_rules, options.rules_file + " holds the rules " +
                                                quote(own->key) + ", not " + quote(options.rules));
  }
  return own;
}

Result<game::Setup> choose_setup(const GameOptions& options) {
  return choose_rules(options).transform([&options](const game::Rules& chosen) {
    game::Setup setup{chosen, options.position, options.sides, options.rounds, options.goal};
    setup.rules = game::rules_for(setup);
    return setup;
  });
}

Result<GamePointer> start(const GameOptions& options) {
  return choose_setup(options).and_then(game::start);
}

Result<void> play_all(game::Game& game, std::span<const std::string> actions) {
  for (std::size_t i = 0; i < actions.size(); ++i) {
    if (const auto step = game.play(actions[i]); !step) {
      return refuse(step.error().code,
                    "action " + std::to_string(i + 1) + ": " + step.error().message);
    }
  }
  return {};
}

}  // namespace sixfold::cli
