#include "engine-core/base/utf8.hpp"

#include <bit>

namespace sixfold {

Character first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return {text.substr(0, 1), lead};
  const Character invalid{text.substr(0, 1), std::nullopt};
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length < 2 || length > 4 || length > text.size()) return invalid;
  char32_t value = lead & (0x7FU >> length);
  for (const char c : text.substr(1, length - 1)) {
    if ((c & 0xC0) != 0x80) return invalid;
    value = value << 6 | (c & 0x3F);
  }
  const char32_t least = length == 2 ? 0x80 : length == 3 ? 0x800 : 0x10000;
  const bool surrogate = value >= 0xD800 && value < 0xE000;
  if (value < least || value > 0x10FFFF || surrogate) return invalid;
  return {text.substr(0, length), value};
}

bool is_control(char32_t code_point) {
  const auto within = [code_point](char32_t first, char32_t last) {
    return code_point >= first && code_point <= last;
  };
  return code_point < ' ' || within(0x7F, 0x9F) || within(0x2028, 0x202E) || within(0x2066, 0x2069);
}

std::size_t character_count(std::string_view text) {
  std::size_t count = 0;
  for (; !text.empty(); ++count) text.remove_prefix(first_character(text).bytes.size());
  return count;
}

std::string_view cut_to(std::string_view text, std::size_t most) {
  std::size_t end = 0;
  while (end < text.size()) {
    const std::size_t next = end + first_character(text.substr(end)).bytes.size();
    if (next > most) break;
    end = next;
  }
  return text.substr(0, end);
}

std::string to_clean_utf8(std::string_view text) {
  std::string clean;
  while (!text.empty()) {
    const auto [bytes, code_point] = first_character(text);
    clean += !code_point ? "\uFFFD" : is_control(*code_point) ? " " : bytes;
    text.remove_prefix(bytes.size());
  }
  return clean;
}

}  // namespace sixfold
