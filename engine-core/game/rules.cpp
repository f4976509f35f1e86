#include "sixfold/game/rules.hpp"

#include <utility>

#include "sixfold/base/text.hpp"
#include "sixfold/game/cube_game.hpp"

namespace sixfold::game {

std::vector<Rules> built_in_rules() {
  const std::vector<Lineup> two_sides = {{"12", Setup::no_round_limit}};
  std::vector<Rules> all = {{"chess/1", "chess", "Chess", Family::chess, two_sides},
                            {"chess960/1", "chess960", "Chess960", Family::chess, two_sides}};
  for (const auto& profile : cube::built_in_profiles()) all.push_back(cube_rules(profile));
  return all;
}

Result<Rules> find_rules(std::string_view key_or_id) {
  std::string keys;
  for (Rules& rules : built_in_rules()) {
    if (rules.key == key_or_id || rules.id == key_or_id) return std::move(rules);
    keys += (keys.empty() ? "" : ", ") + rules.key;
  }
  return refuse(ErrorCode::unknown_rules,
                "there are no rules " + quote(key_or_id) + "; the built-in ones are " + keys);
}

}  // namespace sixfold::game
