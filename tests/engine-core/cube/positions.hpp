#pragma once

#include <algorithm>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "engine-core/base/text.hpp"
#include "engine-core/cube/notation.hpp"
#include "engine-core/cube/setup.hpp"

// Shorthand for the cube tests. A refusal where none is expected fails the test with its message.
namespace sixfold::cube::test {

template <class T>
T accepted(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return std::move(*result);
}

inline Position at(std::string_view rules, std::string_view text, int rounds = no_round_limit) {
  return accepted(read_position(find_profile(rules), text, rounds));
}

/// One of the profile's own line-ups, with its goal.
inline Lineup lineup_of(const Profile& profile, std::string_view sides, int rounds) {
  const auto found = std::ranges::find(profile.lineups, sides, &Lineup::text);
  if (found == profile.lineups.end()) throw std::runtime_error("there is no such line-up");
  return {found->sides, rounds, found->goal, found->core_points, found->teams};
}

inline Position start(std::string_view rules, std::string_view sides, int rounds = no_round_limit) {
  const auto profile = find_profile(rules);
  const Lineup lineup = lineup_of(*profile, sides, rounds);
  return accepted(set_up(profile, start_layout(*profile, lineup.sides), lineup));
}

/// A position of the latest Classic with these teams, and this goal.
inline Position teamed(std::string_view teams, std::string_view text, int goal = no_goal) {
  const auto profile = find_profile("classic");
  Lineup lineup = lineup_of(*profile, teams, no_round_limit);
  lineup.goal = goal;
  return accepted(set_up(profile, accepted(read_layout(text)), lineup));
}

/// The position after some actions, which are separated by spaces.
inline Position after(Position position, std::string_view actions) {
  for (const auto text : words(actions)) position.play(accepted(read_action(position, text)));
  return position;
}

/// The legal actions in machine form, sorted.
inline std::vector<std::string> legal(const Position& position) {
  std::vector<std::string> texts;
  for (const Action action : position.actions()) texts.push_back(action_text(action));
  std::ranges::sort(texts);
  return texts;
}

inline std::string joined(const std::vector<std::string>& texts) {
  std::string all;
  for (const std::string& text : texts) all += (all.empty() ? "" : " ") + text;
  return all;
}

/// The legal actions that begin with `prefix`.
inline std::string from(const Position& position, std::string_view prefix) {
  auto texts = legal(position);
  std::erase_if(texts, [&](const std::string& text) { return !text.starts_with(prefix); });
  return joined(texts);
}

using Six = std::array<int, side_count>;

inline std::string cells(const Position& position) {
  return std::string(words(position.text())[0]);
}
inline Six points(const Position& position) { return position.standing().points.values; }
inline Six places(const Position& position) { return position.places().values; }

/// Rooks of side 4 that take every cell around a11, and leave a11 itself alone.
inline const std::string cage = "h12=4R,b13=4R,a23=4R,b23=4R,h21=4R";

}  // namespace sixfold::cube::test
