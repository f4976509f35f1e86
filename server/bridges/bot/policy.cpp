#include "server/bridges/bot/policy.hpp"

#include <algorithm>

namespace sixfold::server::bridges::bot {
namespace {

// In hundredths of a pawn.
constexpr int losing = -100;
constexpr int level = 10;

constexpr std::size_t long_game_plies = 80;

}  // namespace

std::optional<std::string_view> objection(const Settings& settings,
                                          const lichess::Challenge& challenge) {
  const auto challenger = [&](const std::string& name) {
    return challenge.challenger.is({.name = name});
  };
  const bool welcome = settings.from.empty() || std::ranges::any_of(settings.from, challenger);
  if (settings.accept == "none" || !welcome) return "generic";
  if (!challenge.playable) return "variant";
  // These two keys name what the challenger should ask for instead.
  if (settings.accept == (challenge.rated ? "casual" : "rated")) return settings.accept;
  if (!challenge.clock) {
    if (settings.untimed) return std::nullopt;
    return "timeControl";
  }
  if (challenge.clock->seconds < 60 * settings.min_minutes) return "tooFast";
  if (challenge.clock->seconds > 60 * settings.max_minutes) return "tooSlow";
  return std::nullopt;
}

bool accepts_draw(const lichess::Game& game, std::optional<int> score) {
  return score && *score <= (game.history.moves().size() >= long_game_plies ? level : losing);
}

}  // namespace sixfold::server::bridges::bot
