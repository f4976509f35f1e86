#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include <boost/json/value.hpp>

#include "engine-core/base/error.hpp"

namespace sixfold::records {

namespace json = boost::json;

struct JsonLimits {
  std::size_t bytes;
  std::size_t values;
  std::size_t depth = 8;
  bool exact_integers = false;  ///< Whether 60.0 is a fraction.
};

/// Names the encoding of a file that starts with the byte-order mark of UTF-16.
Result<void> refuse_utf16(std::string_view text);

/// Reads UTF-8 JSON, with or without a byte-order mark. An error gives the line and column.
///
/// Unlike `json::parse` it keeps a key that is given twice, so that a reader can object, and the
/// spelling of a number that is no `int64`, so that a file written again has the same digits. Read
/// its strings and keys through the next three functions.
Result<json::value> parse_json(std::string_view text, JsonLimits limits);

/// `double_` for every number that is no `int64`.
json::kind kind_of(const json::value& value);

/// A string's contents, and the JSON of any other value.
std::string text_of(const json::value& value);

/// The key, if the member repeats an earlier one's.
std::optional<std::string_view> repeated_key(const json::key_value_pair& member);

/// Indented, with one member or element on each line, and a final newline.
std::string json_text(const json::value& value);

/// With no white space. A fraction reads 1.5, where `json::serialize` writes 1.5E0.
std::string compact_json_text(const json::value& value);

}  // namespace sixfold::records
