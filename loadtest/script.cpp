#include "loadtest/script.hpp"

#include <algorithm>

#include "engine-core/base/split_mix.hpp"

namespace sixfold::load {
namespace {

/// Plays a random action after which the game goes on, if there is one.
bool play_on(game::Game& game, std::uint64_t random) {
  const auto actions = game.legal_actions();
  for (std::size_t i = 0; i < actions.size(); ++i) {
    game.play(actions[(random + i) % actions.size()].action).value();
    if (!game.outcome()) return true;
    game.undo();
  }
  return false;
}

}  // namespace

Script random_script(const std::string& rules, int actions, std::uint64_t seed) {
  const auto game = game::start({game::find_rules(rules).value()}).value();
  int played = 0;
  while (played < actions && play_on(*game, split_mix(seed, played))) ++played;
  while (!game->outcome()) game->play("resign:" + std::to_string(game->turn())).value();
  return {rules, static_cast<int>(game->seats().size()), {std::from_range, game->steps()}};
}

ScriptPool::ScriptPool(const std::string& rules) {
  constexpr int size = 81;
  constexpr int shortest = 40;
  constexpr int stride = 32;  ///< Coprime with `size`, so that neighbours differ in length.
  for (int i = 0; i < size; ++i) {
    const int spread = i * stride % size;
    whole_.push_back(random_script(rules, shortest + spread, i));
    short_.push_back(random_script(rules, 1 + spread, size + i));
  }
}

}  // namespace sixfold::load
