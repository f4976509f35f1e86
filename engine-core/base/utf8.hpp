#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace sixfold {

struct Character {
  std::string_view bytes;
  std::optional<char32_t> code_point;  ///< None for a byte that is not UTF-8.
};

/// `text` must not be empty. It is no library call, since the rules build with a compiler alone.
Character first_character(std::string_view text);

/// Whether it steers a terminal or the layout: a C0 or C1 control, a line or paragraph separator,
/// or a bidirectional embedding, override or isolate.
bool is_control(char32_t code_point);

/// Code points, and bytes that are not UTF-8.
std::size_t character_count(std::string_view text);

/// The whole characters among the first `most` bytes.
std::string_view cut_to(std::string_view text, std::size_t most);

/// Valid UTF-8 on one line: a control becomes a space, and a byte that is not UTF-8 becomes U+FFFD.
std::string to_clean_utf8(std::string_view text);

}  // namespace sixfold
