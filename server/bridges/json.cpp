#include "server/bridges/json.hpp"

#include <algorithm>

namespace sixfold::server::bridges {

Result<Json> parse_object(std::string_view text, const std::string& what) {
  auto json = records::parse_json(text, {.bytes = text.size(), .values = 2'000'000, .depth = 16});
  if (json && json->is_object()) return json;
  if (!json && json.error().code == ErrorCode::too_large) {
    return refuse(ErrorCode::too_large, what + " has too many values or levels of nesting");
  }
  return refuse(ErrorCode::invalid_file, what + " is not a JSON object");
}

View View::operator[](std::string_view key) const {
  const Json* found =
      is(boost::json::kind::object) ? value_->get_object().if_contains(key) : nullptr;
  return found == nullptr ? View() : View(*found);
}

bool View::present() const { return value_ != nullptr && !is(boost::json::kind::null); }
bool View::is_text() const { return is(boost::json::kind::string); }
bool View::is_array() const { return is(boost::json::kind::array); }
bool View::is_true() const { return is(boost::json::kind::bool_) && value_->get_bool(); }

std::string View::text(std::string_view otherwise) const {
  return is_text() ? records::text_of(*value_) : std::string(otherwise);
}

std::optional<std::int64_t> View::integer() const {
  return is(boost::json::kind::int64) ? std::optional(value_->get_int64()) : std::nullopt;
}

std::int64_t View::amount() const {
  return std::clamp<std::int64_t>(integer().value_or(0), 0, std::int64_t{1} << 44);
}

std::span<const Json> View::items() const {
  if (!is_array()) return {};
  return {value_->get_array().begin(), value_->get_array().end()};
}

std::span<const boost::json::key_value_pair> View::members() const {
  if (!is(boost::json::kind::object)) return {};
  return {value_->get_object().begin(), value_->get_object().end()};
}

}  // namespace sixfold::server::bridges
