#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sixfold {

/// Drops a leading byte-order mark and the white space at both ends.
std::string_view trim(std::string_view text);

/// The runs of `text` between white space.
std::vector<std::string_view> words(std::string_view text);

/// The parts of `text` between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The whole of `text` as a decimal integer.
std::optional<int> parse_int(std::string_view text);

/// Someone's input made fit for a message: in quotes, cut after `most` bytes, and with \xNN for the
/// bytes of controls, of invisible characters and of what is not UTF-8.
std::string quote(std::string_view text, std::size_t most = 40);

}  // namespace sixfold
