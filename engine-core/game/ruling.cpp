#include "sixfold/game/ruling.hpp"

#include <array>
#include <utility>

#include "sixfold/base/text.hpp"

namespace sixfold::game {
namespace {

constexpr auto kind_names =
    std::to_array<std::string_view>({"resign:", "timeout:", "abandon:", "stop", "claim"});

}  // namespace

std::optional<Ruling> parse_ruling(std::string_view text) {
  text = trim(text);
  for (std::size_t i = 0; i < kind_names.size(); ++i) {
    if (!text.starts_with(kind_names[i])) continue;
    const auto kind = static_cast<Ruling::Kind>(i);
    const auto rest = text.substr(kind_names[i].size());
    if (!kind_names[i].ends_with(':')) {
      if (rest.empty()) return Ruling{kind, 0};
    } else if (rest.size() == 1 && rest[0] >= '1' && rest[0] <= '6') {
      return Ruling{kind, rest[0] - '0'};
    }
  }
  return std::nullopt;
}

std::string to_text(Ruling ruling) {
  std::string text(kind_names.at(std::to_underlying(ruling.kind)));
  if (ruling.side != 0) text += std::to_string(ruling.side);
  return text;
}

}  // namespace sixfold::game
