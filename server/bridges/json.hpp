#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine-core/game/records/json.hpp"

namespace sixfold::server::bridges {

using Json = boost::json::value;

/// Reads a JSON object. A refusal calls the text `what`, such as "a line", and repeats none of it.
Result<Json> parse_object(std::string_view text, const std::string& what);

/// A look into another site's JSON. Sites add and drop members, so whatever is missing or of
/// another kind reads as nothing. The value must outlive the view.
class View {
 public:
  View() = default;
  View(const Json& value) : value_(&value) {}

  [[nodiscard]] View operator[](std::string_view key) const;

  /// False if it is missing or null.
  [[nodiscard]] bool present() const;
  [[nodiscard]] bool is_text() const;
  [[nodiscard]] bool is_array() const;
  [[nodiscard]] bool is_true() const;
  [[nodiscard]] std::string text(std::string_view otherwise = "") const;
  [[nodiscard]] std::optional<std::int64_t> integer() const;

  /// A count or a time, kept from 0 to far below where sums and products would overflow.
  [[nodiscard]] std::int64_t amount() const;

  /// The elements of an array, and the members of an object.
  [[nodiscard]] std::span<const Json> items() const;
  [[nodiscard]] std::span<const boost::json::key_value_pair> members() const;

 private:
  [[nodiscard]] bool is(boost::json::kind kind) const {
    return value_ != nullptr && records::kind_of(*value_) == kind;
  }

  const Json* value_ = nullptr;
};

}  // namespace sixfold::server::bridges
