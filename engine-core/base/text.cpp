#include "engine-core/base/text.hpp"

#include <charconv>
#include <memory>

#include "engine-core/base/utf8.hpp"

namespace sixfold {
namespace {

constexpr std::string_view white_space = " \t\r\n\v\f";
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// The soft hyphen, the zero-width space, the marks of direction, the word joiner and the
/// byte-order mark. Pasted text brings them, and a message must show where they are.
bool is_invisible(char32_t code_point) {
  constexpr std::u32string_view invisible = U"\u00AD\u200B\u200E\u200F\u2060\uFEFF";
  return invisible.contains(code_point);
}

}  // namespace

std::string_view trim(std::string_view text) {
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  const auto first = text.find_first_not_of(white_space);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(white_space) + 1 - first);
}

std::vector<std::string_view> words(std::string_view text) {
  std::vector<std::string_view> found;
  for (auto start = text.find_first_not_of(white_space); start != std::string_view::npos;) {
    const auto end = text.find_first_of(white_space, start);
    found.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(white_space, end);
  }
  return found;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::optional<int> parse_int(std::string_view text) {
  int value = 0;
  const char* end = std::to_address(text.end());
  const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, value);
  if (error != std::errc{} || stop != end) return std::nullopt;
  return value;
}

std::string quote(std::string_view text, std::size_t most) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  std::string quoted = "'";
  for (auto rest = cut_to(text, most); !rest.empty();) {
    const auto [bytes, code_point] = first_character(rest);
    rest.remove_prefix(bytes.size());
    if (code_point && !is_control(*code_point) && !is_invisible(*code_point)) {
      quoted += bytes;
      continue;
    }
    for (const char c : bytes) {
      const auto byte = static_cast<unsigned char>(c);
      quoted += {'\\', 'x', digits[byte / 16], digits[byte % 16]};
    }
  }
  return quoted + (text.size() > most ? "...'" : "'");
}

}  // namespace sixfold
