#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// The text inside PGN tags and comments.
namespace sixfold::chess {

constexpr bool is_tag_name_character(char c) {
  return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_' ||
         c == '-';
}

/// Removes a well-formed [%clk 1:30:56.5] from a comment, and returns it in milliseconds.
std::optional<std::int64_t> take_clock(std::string& comment);

std::string clock_command(std::int64_t milliseconds);

}  // namespace sixfold::chess
