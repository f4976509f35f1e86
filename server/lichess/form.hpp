#pragma once

#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "server/net/http.hpp"

namespace sixfold::server::bots {

/// The parameters of a request, as Lichess's clients send them: in the query, and in a body that is
/// a form or a JSON object. An empty one counts as not given, and an unknown one is ignored. Each
/// member throws MalformedMessage.
class Form {
 public:
  explicit Form(const net::Request& request);

  /// Valid UTF-8.
  [[nodiscard]] std::optional<std::string> text(const std::string& name) const;

  /// As Fields::plain_text.
  [[nodiscard]] std::string plain_text(const std::string& name, std::size_t most) const;

  [[nodiscard]] std::optional<int> integer(const std::string& name, int least, int most) const;
  [[nodiscard]] std::optional<double> number(const std::string& name, int most) const;

  /// False if it is not given.
  [[nodiscard]] bool flag(const std::string& name) const;

  /// One of the choices, in any letter case; the first if it is not given.
  [[nodiscard]] std::string_view choice(const std::string& name,
                                        std::initializer_list<std::string_view> choices) const;

 private:
  void read_pairs(std::string_view text);
  void read_json(std::string_view text);

  std::map<std::string, std::string> values_;
};

/// Reads true, yes or 1, and their opposites. `name` is what a refusal calls it.
bool read_flag(std::string_view name, std::string_view text);

}  // namespace sixfold::server::bots
