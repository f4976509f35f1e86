#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "engine-core/base/letter_case.hpp"

// The forms of the strings in Rubik files.
namespace sixfold::rubik {

inline constexpr std::size_t max_label_length = 128;

/// The length of UTF-8 text in the units of UTF-16.
std::size_t utf16_length(std::string_view text);

/// 64 hex digits, in either case.
bool is_hash(std::string_view text);

/// An ISO 8601 calendar date, with or without a time and a zone, in the basic or extended format.
bool is_timestamp(std::string_view text);

}  // namespace sixfold::rubik
