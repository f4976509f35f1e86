#pragma once

#include <memory>
#include <optional>
#include <string>

#include "engine-core/cli/command.hpp"
#include "engine-core/game/game.hpp"

namespace sixfold::cli {

using GamePointer = std::unique_ptr<game::Game>;

/// Which game to start.
struct GameOptions {
  std::string rules;
  std::string rules_file;
  std::string position;
  std::string sides;
  std::optional<int> rounds;
  std::optional<int> goal;
};

/// Declares RULES and the options that go with it.
GameOptions& add_game_options(Command& command);

Result<game::Rules> choose_rules(const GameOptions& options);
Result<game::Setup> choose_setup(const GameOptions& options);
Result<GamePointer> start(const GameOptions& options);

/// Plays the actions, and names a refused one by its number.
Result<void> play_all(game::Game& game, std::span<const std::string> actions);

}  // namespace sixfold::cli
