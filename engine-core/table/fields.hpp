#pragma once

#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "engine-core/table/codec.hpp"

namespace sixfold {

/// A message does not fit the protocol. The text names the field and what it should be.
class MalformedMessage : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

enum class Lines { one, many };

/// Reads the fields of one JSON object strictly. Each member throws MalformedMessage.
class Fields {
 public:
  /// `path` is what messages call the object: "" at the top, else such as "clock.".
  Fields(const boost::json::value& value, std::string path);

  /// Whether an optional field is given. Null counts as not given.
  bool has(std::string_view name);

  /// Text for people to read: trimmed, of 1 to `most` characters, and with nothing that steers a
  /// terminal or reorders the text around it.
  std::string plain_text(std::string_view name, std::size_t most, Lines lines = Lines::one);

  std::string text(std::string_view name);
  int integer(std::string_view name, int least, int most);
  bool boolean(std::string_view name);
  std::vector<std::string> texts(std::string_view name, std::size_t most);
  Fields object(std::string_view name);
  std::vector<Fields> objects(std::string_view name, std::size_t most);

  /// Refuses any field that nobody asked for, since it is most likely a misspelt one.
  void finish() const;

  [[noreturn]] void fail(std::string_view name, const std::string& expectation) const;

 private:
  const boost::json::value& at(std::string_view name);

  const boost::json::object* object_;
  std::string path_;
  std::set<std::string_view> asked_;
};

}  // namespace sixfold
