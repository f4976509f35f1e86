#pragma once

#include <memory>
#include <stdexcept>
#include <string_view>

#include "engine-core/base/text.hpp"
#include "engine-core/game/game.hpp"

// Shorthand for tests of games. A refusal where none is expected fails the test with its message.
namespace sixfold::game::test {

inline Rules rules(std::string_view key) { return find_rules(key).value(); }

/// A game after some steps, which are separated by spaces.
inline std::unique_ptr<Game> played(const Setup& setup, std::string_view steps = "") {
  auto game = start(setup);
  if (!game) throw std::runtime_error(game.error().message);
  for (const auto text : words(steps)) {
    if (const auto step = (*game)->play(text); !step)
      throw std::runtime_error(step.error().message);
  }
  return std::move(*game);
}

/// Plays actions that the position's hash picks, until there are `count` more or the game ends.
inline void play_on(Game& game, int count) {
  for (; count > 0 && !game.outcome(); --count) {
    const auto actions = game.legal_actions();
    if (!game.play(actions[game.hash() % actions.size()].action)) {
      throw std::runtime_error("a listed action was refused");
    }
  }
}

}  // namespace sixfold::game::test
