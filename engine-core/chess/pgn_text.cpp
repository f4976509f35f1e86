#include "sixfold/chess/pgn_text.hpp"

#include <algorithm>
#include <bit>

#include "sixfold/base/text.hpp"

namespace sixfold::chess {
namespace {

/// Bytes 0x80 to 0x9F. The five that the code page leaves out become the replacement character.
constexpr std::u16string_view windows_1252 =
    u"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
static_assert(windows_1252.size() == 32);

constexpr std::string_view clock_opening = "[%clk";

/// The length of the sequence of several bytes that `text` starts with, or 0 if it is not UTF-8.
std::size_t sequence_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length < 2 || length > 4 || length > text.size()) return 0;
  char32_t value = lead & (0x7FU >> length);
  for (const char c : text.substr(1, length - 1)) {
    if ((c & 0xC0) != 0x80) return 0;
    value = value << 6 | (c & 0x3F);
  }
  const char32_t least = length == 2 ? 0x80 : length == 3 ? 0x800 : 0x10000;
  const bool surrogate = value >= 0xD800 && value < 0xE000;
  return value < least || value > 0x10FFFF || surrogate ? 0 : length;
}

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

void append_utf8(std::string& text, char32_t code_point) {
  const int trailing = code_point < 0x80      ? 0
                       : code_point < 0x800   ? 1
                       : code_point < 0x10000 ? 2
                                              : 3;
  const unsigned lead = trailing == 0 ? 0 : 0xFF80U >> trailing;
  text += static_cast<char>(lead | code_point >> (6 * trailing));
  for (int i = trailing - 1; i >= 0; --i) {
    text += static_cast<char>(0x80 | (code_point >> (6 * i) & 0x3F));
  }
}

std::string to_clean_utf8(std::string_view text) {
  std::string clean;
  while (!text.empty()) {
    const auto byte = static_cast<unsigned char>(text[0]);
    const std::size_t length = sequence_length(text);
    if (byte < 0x80) {
      clean += byte < ' ' || byte == 0x7F ? ' ' : text[0];
    } else if (length > 0) {
      const bool control = byte == 0xC2 && static_cast<unsigned char>(text[1]) < 0xA0;
      clean += control ? " " : text.substr(0, length);
    } else {
      append_utf8(clean, byte < 0xA0 ? windows_1252[byte - 0x80] : byte);
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return clean;
}

bool same_but_for_case(std::string_view a, std::string_view b) {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
  return std::ranges::equal(a, b, {}, lower, lower);
}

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
