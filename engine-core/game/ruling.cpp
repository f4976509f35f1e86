#include "engine-core/game/ruling.hpp"

#include <array>
#include <utility>

#include "engine-core/base/letter_case.hpp"
#include "engine-core/base/text.hpp"

namespace sixfold::game {
namespace {

constexpr auto kind_names =
    std::to_array<std::string_view>({"resign:", "timeout:", "abandon:", "stop", "claim"});
constexpr std::string_view drawn_suffix = ":draw";

}  // namespace

std::optional<Ruling> parse_ruling(std::string_view given) {
  const std::string lowered = lower_case(trim(given));
  const std::string_view text = lowered;
  for (std::size_t i = 0; i < kind_names.size(); ++i) {
    if (!text.starts_with(kind_names[i])) continue;
    const auto kind = static_cast<Ruling::Kind>(i);
    const auto rest = text.substr(kind_names[i].size());
    if (!kind_names[i].ends_with(':')) {
      if (rest.empty()) return Ruling{kind, 0};
    } else if (!rest.empty() && rest[0] >= '1' && rest[0] <= '6') {
      const bool drawn = kind != Ruling::Kind::resign && rest.substr(1) == drawn_suffix;
      if (drawn || rest.size() == 1) return Ruling{kind, rest[0] - '0', drawn};
    }
  }
  return std::nullopt;
}

std::string to_text(Ruling ruling) {
  std::string text(kind_names.at(std::to_underlying(ruling.kind)));
  if (ruling.side != 0) text += std::to_string(ruling.side);
  if (ruling.drawn) text += drawn_suffix;
  return text;
}

}  // namespace sixfold::game
