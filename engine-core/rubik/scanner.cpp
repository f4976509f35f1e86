#include "engine-core/rubik/scanner.hpp"

#include <algorithm>
#include <array>

#include "engine-core/base/text.hpp"
#include "engine-core/base/utf8.hpp"

namespace sixfold::rubik {
namespace {

constexpr std::string_view byte_order_mark = "\uFEFF";

/// What comes with text that is copied from a page: spaces that do not break, are thin, are wide or
/// have no width.
constexpr auto unusual_spaces = std::to_array<std::string_view>(
    {"\u00A0", "\u2002", "\u2003", "\u2009", "\u200B", "\u202F", "\u3000", byte_order_mark});

/// The apostrophe, curly quotes, the prime, their modifier letters, and accents typed alone.
constexpr auto primes = std::to_array<std::string_view>(
    {"'", "\u2019", "\u2018", "\u2032", "\u02B9", "\u02BC", "\u00B4", "`"});

constexpr auto raised_digits =
    std::to_array<std::string_view>({"\u2070", "\u00B9", "\u00B2", "\u00B3", "\u2074", "\u2075",
                                     "\u2076", "\u2077", "\u2078", "\u2079"});

}  // namespace

bool Scanner::skip_blanks() {
  bool new_line = false;
  for (skip_spaces(); !at_end(); skip_spaces()) {
    if (take("#") || take("//")) {
      skip_to("\r\n");
    } else if (rest().starts_with("/*") && rest().substr(2).contains("*/")) {
      offset_ = text_.find("*/", offset_ + 2) + 2;
    } else if (take_one_of("\r\n\v\f")) {
      new_line = true;
    } else {
      break;
    }
  }
  return new_line;
}

bool Scanner::skip_spaces() {
  const std::size_t start = offset_;
  const auto taken = [this](std::string_view space) { return take(space); };
  while (take_one_of(" \t") || std::ranges::any_of(unusual_spaces, taken)) {
  }
  return offset_ != start;
}

void Scanner::skip_to(std::string_view bytes) {
  offset_ = std::min(text_.find_first_of(bytes, offset_), text_.size());
}

bool Scanner::take(std::string_view expected) {
  if (!rest().starts_with(expected)) return false;
  offset_ += expected.size();
  return true;
}

bool Scanner::take_prime() {
  return std::ranges::any_of(primes, [this](std::string_view prime) { return take(prime); });
}

std::optional<Scanner::Number> Scanner::take_number() {
  return take_digits([](Scanner& in) { return in.take_one_of("0123456789"); });
}

std::optional<Scanner::Number> Scanner::take_raised_number() {
  return take_digits([](Scanner& in) -> std::optional<int> {
    for (int digit = 0; digit < std::ssize(raised_digits); ++digit) {
      if (in.take(raised_digits[digit])) return digit;
    }
    return std::nullopt;
  });
}

std::optional<Scanner::Number> Scanner::take_digits(std::optional<int> (*take_digit)(Scanner&)) {
  constexpr int most = max_formula_moves + 1;
  std::optional<Number> number;
  while (const auto digit = take_digit(*this)) {
    const auto [value, modulo_4] = number.value_or(Number{});
    number = {std::min(value * 10 + *digit, most), (modulo_4 * 10 + *digit) % 4};
  }
  return number;
}

std::optional<int> Scanner::take_one_of(std::string_view letters) {
  const auto index = at_end() ? std::string_view::npos : letters.find(text_[offset_]);
  if (index == std::string_view::npos) return std::nullopt;
  ++offset_;
  return static_cast<int>(index);
}

void Scanner::take_character() {
  if (!at_end()) offset_ += first_character(text_.substr(offset_)).bytes.size();
}

NotationError Scanner::error(std::size_t start, std::size_t length,
                             const std::string& complaint) const {
  int line = 1;
  std::size_t line_start = text_.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
  for (std::size_t at = line_start; at < start; ++at) {
    if (text_[at] == '\n' || (text_[at] == '\r' && !text_.substr(at).starts_with("\r\n"))) {
      ++line;
      line_start = at + 1;
    }
  }
  const std::size_t column =
      1 + character_count(text_.substr(0, start).substr(std::min(line_start, start)));
  return {start, length,
          "line " + std::to_string(line) + ", column " + std::to_string(column) + ": " +
              quote(text_.substr(start, length)) + " " + complaint};
}

}  // namespace sixfold::rubik
