#include "server/bridges/terms.hpp"

#include <algorithm>
#include <array>

#include "engine-core/base/text.hpp"
#include "engine-core/base/try.hpp"

namespace sixfold::server::bridges {
namespace {

constexpr int max_minutes = 180;
constexpr int max_increment = 180;
constexpr std::array<std::string_view, 4> quarters{"", ".25", ".5", ".75"};

}  // namespace

Result<Clock> parse_clock(std::string_view text) {
  const auto parts = split(text, '+');
  const auto whole = parts[0].substr(0, parts[0].find('.'));
  const auto* quarter = std::ranges::find(quarters, parts[0].substr(whole.size()));
  const int minutes = parse_int(whole).value_or(-1);
  const int increment = parts.size() == 2 ? parse_int(parts[1]).value_or(-1) : -1;
  if (quarter != quarters.end() && minutes >= 0 && minutes <= max_minutes && increment >= 0 &&
      increment <= max_increment) {
    const int seconds = 60 * minutes + 15 * static_cast<int>(quarter - quarters.begin());
    if (seconds + increment > 0) return Clock{seconds, increment};
  }
  return refuse(ErrorCode::invalid_setup,
                quote(text) + " is not a clock such as 10+5, with up to 180 minutes and seconds");
}

std::string minutes_text(int seconds) {
  return std::to_string(seconds / 60) + std::string(quarters.at(seconds % 60 / 15));
}

Result<Terms> parse_terms(std::span<const std::string_view> given) {
  if (given.empty()) return refuse(ErrorCode::invalid_setup, "a clock such as 10+5 is missing");
  Terms terms;
  TRY_ASSIGN(terms.clock, parse_clock(given[0]));
  for (const auto word : given.subspan(1)) {
    if (word == "rated" || word == "casual") {
      terms.rated = word == "rated";
    } else if (word == "white" || word == "black") {
      terms.color = word;
    } else if (word == "chess960") {
      terms.variant = word;
    } else {
      return refuse(ErrorCode::invalid_setup,
                    quote(word) + " is none of rated, casual, white, black and chess960");
    }
  }
  return terms;
}

}  // namespace sixfold::server::bridges
