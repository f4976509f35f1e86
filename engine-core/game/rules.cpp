#include "engine-core/game/rules.hpp"

#include <algorithm>
#include <utility>

#include "engine-core/base/letter_case.hpp"
#include "engine-core/base/text.hpp"
#include "engine-core/game/cube_game.hpp"

namespace sixfold::game {

std::vector<Side> sides_of(std::string_view lineup) {
  std::vector<Side> sides;
  for (const Side side : cube::all_sides) {
    if (lineup.contains(cube::digit_of(side))) sides.push_back(side);
  }
  return sides;
}

std::vector<std::vector<Side>> teams_of(std::string_view lineup) {
  const cube::Teams teams = cube::Lineup::parse(lineup).value_or(cube::Lineup()).teams;
  std::vector<std::vector<Side>> found;
  for (const Side side : sides_of(lineup)) {
    if (teams.of(side) == side) found.push_back(sides_of(teams.members(side).text()));
  }
  return found;
}

bool allied(std::string_view lineup, Side one, Side other) {
  return one != other && std::ranges::any_of(teams_of(lineup), [&](const auto& team) {
           return std::ranges::contains(team, one) && std::ranges::contains(team, other);
         });
}

std::vector<Rules> built_in_rules() {
  const std::vector<Lineup> two_sides = {{"12", Setup::no_round_limit}};
  std::vector<Rules> all = {{"chess/1", "chess", "Chess", Family::chess, two_sides},
                            {"chess960/1", "chess960", "Chess960", Family::chess, two_sides}};
  for (const auto& profile : cube::built_in_profiles()) all.push_back(cube_rules(profile));
  return all;
}

Result<Rules> find_rules(std::string_view key_or_id) {
  const std::string wanted = lower_case(key_or_id);
  if (auto profile = cube::find_profile(wanted)) return cube_rules(std::move(profile));
  std::string keys;
  for (Rules& rules : built_in_rules()) {
    if (rules.key == wanted || rules.id == wanted) return std::move(rules);
    keys += (keys.empty() ? "" : ", ") + rules.key;
  }
  return refuse(ErrorCode::unknown_rules,
                "there are no rules " + quote(key_or_id) + "; the built-in ones are " + keys);
}

}  // namespace sixfold::game
