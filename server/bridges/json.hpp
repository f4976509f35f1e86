#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine-core/game/records/json.hpp"

namespace sixfold::server::bridges {

using Json = boost::json::value;

/// Reads a JSON object. A refusal calls the text `what`, such as "a line", and repeats none of it.
inline Result<Json> parse_object(std::string_view text, const std::string& what) {
  auto json = records::parse_json(text, {.bytes = text.size(), .values = 2'000'000, .depth = 16});
  if (json && json->is_object()) return json;
  if (!json && json.error().code == ErrorCode::too_large) {
    return refuse(ErrorCode::too_large, what + " has too many values or levels of nesting");
  }
  return refuse(ErrorCode::invalid_file, what + " is not a JSON object");
}

/// A look into another site's JSON. Sites add and drop members, so whatever is missing or of
/// another kind reads as nothing. The value must outlive the view.
class View {
 public:
  View() = default;
  View(const Json& value) : value_(&value) {}

  [[nodiscard]] View operator[](std::string_view key) const {
    const Json* found =
        is(boost::json::kind::object) ? value_->get_object().if_contains(key) : nullptr;
    return found == nullptr ? View() : View(*found);
  }

  /// False if it is missing or null.
  [[nodiscard]] bool present() const { return value_ != nullptr && !is(boost::json::kind::null); }
  [[nodiscard]] bool is_text() const { return is(boost::json::kind::string); }
  [[nodiscard]] bool is_array() const { return is(boost::json::kind::array); }
  [[nodiscard]] bool is_true() const { return is(boost::json::kind::bool_) && value_->get_bool(); }

  [[nodiscard]] std::string text(std::string_view otherwise = "") const {
    return is_text() ? records::text_of(*value_) : std::string(otherwise);
  }

  [[nodiscard]] std::optional<std::int64_t> integer() const {
    return is(boost::json::kind::int64) ? std::optional(value_->get_int64()) : std::nullopt;
  }

  /// A count or a time, kept from 0 to far below where sums and products would overflow.
  [[nodiscard]] std::int64_t amount() const {
    return std::clamp<std::int64_t>(integer().value_or(0), 0, std::int64_t{1} << 44);
  }

  /// Empty unless it is an array; like the next, for an object.
  [[nodiscard]] std::span<const Json> items() const {
    if (!is_array()) return {};
    return {value_->get_array().begin(), value_->get_array().end()};
  }

  [[nodiscard]] std::span<const boost::json::key_value_pair> members() const {
    if (!is(boost::json::kind::object)) return {};
    return {value_->get_object().begin(), value_->get_object().end()};
  }

 private:
  [[nodiscard]] bool is(boost::json::kind kind) const {
    return value_ != nullptr && records::kind_of(*value_) == kind;
  }

  const Json* value_ = nullptr;
};

}  // namespace sixfold::server::bridges
