#include "engine-core/game/outcome.hpp"

#include <array>
#include <utility>

namespace sixfold::game {
namespace {

constexpr auto reason_names = std::to_array<std::string_view>(
    {"checkmate", "stalemate", "insufficient-material", "fivefold", "seventy-five-move",
     "threefold", "fifty-move", "resignation", "timeout", "abandonment", "agreement",
     "last-standing", "assembly", "round-limit", "goal"});
static_assert(reason_names.size() == std::to_underlying(EndReason::goal) + 1);

}  // namespace

std::string_view name(EndReason reason) { return reason_names.at(std::to_underlying(reason)); }

std::optional<EndReason> end_reason_named(std::string_view text) {
  for (std::size_t i = 0; i < reason_names.size(); ++i) {
    if (reason_names[i] == text) return static_cast<EndReason>(i);
  }
  return std::nullopt;
}

}  // namespace sixfold::game
