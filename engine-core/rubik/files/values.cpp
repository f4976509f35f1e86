#include "engine-core/rubik/files/values.hpp"

#include <algorithm>
#include <chrono>
#include <optional>

#include "engine-core/base/text.hpp"
#include "engine-core/base/utf8.hpp"

namespace sixfold::rubik {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

bool take(std::string_view& text, std::string_view any_of) {
  if (text.empty() || !any_of.contains(text.front())) return false;
  text.remove_prefix(1);
  return true;
}

/// Takes `separator`, if the format has one, and then just so many digits.
std::optional<int> take_field(std::string_view& text, std::string_view separator, int most,
                              std::size_t width = 2) {
  if (!text.starts_with(separator)) return std::nullopt;
  const std::string_view field = text.substr(separator.size(), width);
  if (field.size() != width || field.find_first_not_of(decimal_digits) != std::string_view::npos) {
    return std::nullopt;
  }
  const auto value = parse_int(field);
  if (value > most) return std::nullopt;
  text.remove_prefix(separator.size() + width);
  return value;
}

bool is_time(std::string_view text, std::string_view colon) {
  if (!take(text, "Tt") || !take_field(text, "", 23)) return false;
  if (take_field(text, colon, 59)) take_field(text, colon, 60);
  if (take(text, ".,")) {
    if (!take(text, decimal_digits)) return false;
    text.remove_prefix(std::min(text.find_first_not_of(decimal_digits), text.size()));
  }
  if (take(text, "+-")) {
    if (!take_field(text, "", 23)) return false;
    // strftime's %z has no colon, whatever the time has.
    take_field(text, text.starts_with(':') ? ":" : "", 59);
  } else {
    take(text, "Zz");
  }
  return text.empty();
}

}  // namespace

std::size_t utf16_length(std::string_view text) {
  return character_count(text) +
         std::ranges::count_if(text, [](unsigned char byte) { return byte >= 0xF0; });
}

bool is_hash(std::string_view text) {
  return text.size() == 64 &&
         text.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
}

bool is_timestamp(std::string_view text) {
  const auto year = take_field(text, "", 9999, 4);
  const bool extended = text.starts_with('-');
  const auto month = take_field(text, extended ? "-" : "", 12);
  const auto day = take_field(text, extended ? "-" : "", 31);
  if (!year || !month || !day || !(std::chrono::year(*year) / *month / *day).ok()) return false;
  return text.empty() || is_time(text, extended ? ":" : "");
}

}  // namespace sixfold::rubik
