#pragma once

#include <cstdint>
#include <limits>
#include <string_view>

#include <boost/describe/class.hpp>
#include <boost/describe/enum.hpp>

namespace sixfold {

/// Text for people to read is trimmed, is not empty, and holds nothing that steers a terminal or
/// reorders the text around it.
enum class PlainText { no, line, lines };

/// What the type of a member does not say about its JSON. A described struct lists these in a
/// static array called `json_fields`, for those members that need one. See codec.hpp.
struct JsonField {
  std::string_view name;
  std::string_view key = name;
  bool optional = false;  ///< It may be missing, and is left out while it has its default value.

  // The rest bind clients alone.
  bool server_only = false;  ///< To a client there is no such field.
  PlainText plain = PlainText::no;
  std::int64_t least = std::numeric_limits<std::int64_t>::min();
  /// Of a number, of the items in an array, or of the characters in plain text.
  std::int64_t most = std::numeric_limits<std::int64_t>::max();
  bool (*valid)(std::string_view) = nullptr;  ///< For a string.
  std::string_view expected;                  ///< Follows "must be" when it is not `valid`.
};

}  // namespace sixfold
