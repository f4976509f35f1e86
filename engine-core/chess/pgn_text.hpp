#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// The text inside PGN tags and comments.
namespace sixfold::chess {

/// Valid UTF-8 on one line. Bytes that are not UTF-8 are read as Windows-1252, the superset of
/// Latin-1 that old files use, and control characters become spaces.
std::string to_clean_utf8(std::string_view text);

void append_utf8(std::string& text, char32_t code_point);

bool same_but_for_case(std::string_view a, std::string_view b);

constexpr bool is_tag_name_character(char c) {
  return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_' ||
         c == '-';
}

/// Removes a well-formed [%clk 1:30:56.5] from a comment, and returns it in milliseconds.
std::optional<std::int64_t> take_clock(std::string& comment);

std::string clock_command(std::int64_t milliseconds);

}  // namespace sixfold::chess
