#pragma once

#include <algorithm>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "sixfold/base/text.hpp"
#include "sixfold/cube/notation.hpp"
#include "sixfold/cube/setup.hpp"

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

inline Position start(std::string_view rules, std::string_view sides, int rounds = no_round_limit) {
  const auto profile = find_profile(rules);
  return accepted(set_up(profile, start_layout(*profile, *SideSet::parse(sides)), rounds));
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

}  // namespace sixfold::cube::test
