#pragma once

#include <string>
#include <string_view>

#include <boost/json/value.hpp>

namespace sixfold {

/// Writes a JSON object straight into a string, for what is sent too often to build a tree for.
/// Its text is what boost::json::serialize would give. Keys must need no escapes.
class JsonText {
 public:
  explicit JsonText(std::string& out) : out_(out) { out_ += '{'; }

  void emplace(std::string_view key, const boost::json::value& value);

  /// Adds an array, for which `write(item)` appends each item to the string.
  void emplace_each(std::string_view key, const auto& items, const auto& write) {
    begin(key);
    out_ += '[';
    for (const auto& item : items) {
      if (out_.back() != '[') out_ += ',';
      write(item);
    }
    out_ += ']';
  }

  void close() { out_ += '}'; }

 private:
  void begin(std::string_view key);

  std::string& out_;
};

void append_json(std::string& out, const boost::json::value& value);

}  // namespace sixfold
