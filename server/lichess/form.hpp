#pragma once

#include <initializer_list>
#include <map>

#include "engine-core/table/codec.hpp"
#include "server/net/http.hpp"

namespace sixfold::server::lichess {

/// The parameters of a request, as Lichess's clients send them: in the query, and in a body that is
/// a form or a JSON object. An empty one counts as not given, and an unknown one is ignored. Like a
/// JsonReader it keeps the first fault, so act on nothing before `check`.
class Form {
 public:
  explicit Form(const net::Request& request);

  /// Valid UTF-8.
  std::optional<std::string> text(const std::string& name);

  // These two hold the value to the field's rules. The text must be given.
  std::string checked_text(const JsonField& field);
  std::optional<int> integer(const JsonField& field);

  std::optional<int> integer(std::string_view name, std::int64_t least, std::int64_t most) {
    return integer({.name = name, .least = least, .most = most});
  }
  std::optional<double> number(const std::string& name, std::int64_t most);

  /// False if it is not given.
  bool flag(const std::string& name);

  /// One of the choices, in any letter case; the first if it is not given.
  std::string_view choice(const std::string& name, std::initializer_list<std::string_view> choices);

  void fail(std::string message);
  [[nodiscard]] Result<void> check() const { return status_; }

 private:
  void read_pairs(std::string_view text);
  void read_object(std::string_view text);

  template <class T>
  T read(const JsonField& field, const boost::json::value& value);

  std::map<std::string, std::string> values_;
  Result<void> status_;
};

/// Reads true, yes or 1, and their opposites. `name` is what a refusal calls it.
Result<bool> read_flag(std::string_view name, std::string_view text);

}  // namespace sixfold::server::lichess
