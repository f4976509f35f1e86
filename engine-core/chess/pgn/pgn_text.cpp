#include "engine-core/chess/pgn/pgn_text.hpp"

#include <algorithm>

#include "engine-core/base/text.hpp"

namespace sixfold::chess {
namespace {

constexpr std::string_view clock_opening = "[%clk";

/// Reads h:mm:ss, with or without the hours and a fraction of a second.
std::optional<std::int64_t> parse_clock(std::string_view text) {
  constexpr std::size_t longest = 20;
  constexpr int most_per_field = 9999;
  if (text.size() > longest || text.contains('-')) return std::nullopt;
  const auto point = text.find('.');
  const auto fields = split(text.substr(0, point), ':');
  if (fields.size() < 2 || fields.size() > 3) return std::nullopt;
  std::int64_t seconds = 0;
  for (const auto field : fields) {
    const auto value = parse_int(field);
    if (!value || *value > (seconds == 0 ? most_per_field : 59)) return std::nullopt;
    seconds = 60 * seconds + *value;
  }
  std::string fraction(point == std::string_view::npos ? "" : text.substr(point + 1));
  fraction.resize(3, '0');
  return parse_int(fraction).transform([seconds](int rest) { return 1000 * seconds + rest; });
}

std::string padded(std::int64_t value, std::size_t width) {
  const std::string digits = std::to_string(value);
  return std::string(width - digits.size(), '0') + digits;
}

}  // namespace

std::optional<std::int64_t> take_clock(std::string& comment) {
  const auto start = comment.find(clock_opening);
  const auto end = comment.find(']', start);
  if (end == std::string::npos) return std::nullopt;
  const auto from = start + clock_opening.size();
  const auto clock = parse_clock(trim(std::string_view(comment).substr(from, end - from)));
  if (clock) comment.replace(start, end + 1 - start, " ");
  return clock;
}

std::string clock_command(std::int64_t milliseconds) {
  milliseconds = std::max<std::int64_t>(milliseconds, 0);
  const std::int64_t seconds = milliseconds / 1000;
  std::string text = std::string(clock_opening) + " " + std::to_string(seconds / 3600) + ":" +
                     padded(seconds / 60 % 60, 2) + ":" + padded(seconds % 60, 2);
  if (milliseconds % 1000 != 0) {
    text += "." + padded(milliseconds % 1000, 3);
    text.erase(text.find_last_not_of('0') + 1);
  }
  return text + "]";
}

}  // namespace sixfold::chess
