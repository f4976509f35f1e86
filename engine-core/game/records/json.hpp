#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine-core/base/error.hpp"

namespace sixfold::records {

/// A JSON value. Unlike Boost's, it keeps a key that is given twice, so that a reader can object,
/// and it keeps Boost out of every file but one.
struct Json {
  /// `other` is true, false, a fraction or a huge number, with its spelling in `text`.
  enum class Kind { null, integer, string, array, object, other };

  Kind kind = Kind::null;
  std::int64_t number = 0;
  std::string text;
  std::vector<Json> items;  ///< The elements of an array or the members of an object.
  std::string key;          ///< The name of a member.

  static Json of(std::int64_t number) { return {.kind = Kind::integer, .number = number}; }
  static Json of(std::string text) { return {.kind = Kind::string, .text = std::move(text)}; }
  static Json truth(bool value) { return {.kind = Kind::other, .text = value ? "true" : "false"}; }

  void add(std::string name, Json member) {
    member.key = std::move(name);
    items.push_back(std::move(member));
  }
};

constexpr std::size_t max_json_depth = 8;

struct JsonLimits {
  std::size_t bytes;
  std::size_t values;
  std::size_t depth = max_json_depth;
  bool exact_integers = false;  ///< Whether 60.0 is a fraction.
};

/// Names the encoding of a file that starts with the byte-order mark of UTF-16.
Result<void> refuse_utf16(std::string_view text);

/// Reads UTF-8 JSON, with or without a byte-order mark. An error gives the line and column.
Result<Json> parse_json(std::string_view text, JsonLimits limits);

/// Indented, with one member or element on each line, and a final newline.
std::string json_text(const Json& value);

/// With no white space.
std::string compact_json_text(const Json& value);

}  // namespace sixfold::records
