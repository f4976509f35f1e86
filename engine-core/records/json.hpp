#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sixfold/base/error.hpp"

namespace sixfold::records {

/// A JSON value. Unlike Boost's, it keeps a key that is given twice, so that a reader can object,
/// and it keeps Boost out of every file but one.
struct Json {
  /// `other` is what these formats never hold: true, false, a fraction or a huge number.
  enum class Kind { null, integer, string, array, object, other };

  Kind kind = Kind::null;
  std::int64_t number = 0;
  std::string text;
  std::vector<Json> items;  ///< The elements of an array or the members of an object.
  std::string key;          ///< The name of a member.

  static Json of(std::int64_t number) { return {.kind = Kind::integer, .number = number}; }
  static Json of(std::string text) { return {.kind = Kind::string, .text = std::move(text)}; }

  void add(std::string name, Json member) {
    member.key = std::move(name);
    items.push_back(std::move(member));
  }
};

struct JsonLimits {
  std::size_t bytes;
  std::size_t values;
};

constexpr std::size_t max_json_depth = 8;

/// Reads UTF-8 JSON, with or without a byte-order mark. An error gives the line and column.
Result<Json> parse_json(std::string_view text, JsonLimits limits);

/// Indented, with one member or element on each line, and a final newline.
std::string json_text(const Json& value);

}  // namespace sixfold::records
