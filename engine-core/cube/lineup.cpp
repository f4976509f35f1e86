#include "engine-core/cube/lineup.hpp"

#include <algorithm>

#include "engine-core/base/text.hpp"

namespace sixfold::cube {
namespace {

constexpr char versus = 'v';

}  // namespace

std::optional<Lineup> Lineup::parse(std::string_view text) {
  std::string digits(text);
  std::erase(digits, versus);
  const auto sides = SideSet::parse(digits);
  if (!sides) return std::nullopt;
  Lineup lineup{*sides};
  if (digits.size() == text.size()) return lineup;
  for (const std::string_view team : split(text, versus)) {
    if (team.empty()) return std::nullopt;
    lineup.teams.join(*SideSet::parse(team));
  }
  return lineup;
}

std::string Lineup::text() const {
  if (!teams.any()) return sides.text();
  std::string text;
  for (const Side side : all_sides) {
    const SideSet team = teams.members(side) & sides;
    if (team.empty() || teams.of(side) != side) continue;
    if (!text.empty()) text += versus;
    text += team.text();
  }
  return text;
}

}  // namespace sixfold::cube
