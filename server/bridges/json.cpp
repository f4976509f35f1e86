#include "server/bridges/json.hpp"

#include <algorithm>

namespace sixfold::server::bridges {

Result<Json> parse_object(std::string_view text, const std::string& what) {
  auto json = records::parse_json(text, {.bytes = text.size(), .values = 2'000'000, .depth = 16});
  if (json && json->kind == Json::Kind::object) return json;
  if (!json && json.error().code == ErrorCode::too_large) {
    return refuse(ErrorCode::too_large, what + " has too many values or levels of nesting");
  }
  return refuse(ErrorCode::invalid_file, what + " is not a JSON object");
}

View View::operator[](std::string_view key) const {
  const auto members = items();
  const auto found = std::ranges::find(members, key, &Json::key);
  return found == members.end() ? View() : View(*found);
}

bool View::present() const { return value_ != nullptr && !is(Json::Kind::null); }
bool View::is_text() const { return is(Json::Kind::string); }
bool View::is_array() const { return is(Json::Kind::array); }
bool View::is_true() const { return is(Json::Kind::other) && value_->text == "true"; }

std::string View::text(std::string_view otherwise) const {
  return is_text() ? value_->text : std::string(otherwise);
}

std::optional<std::int64_t> View::integer() const {
  return is(Json::Kind::integer) ? std::optional(value_->number) : std::nullopt;
}

std::int64_t View::amount() const {
  return std::clamp<std::int64_t>(integer().value_or(0), 0, std::int64_t{1} << 44);
}

std::span<const Json> View::items() const {
  return value_ == nullptr ? std::span<const Json>() : value_->items;
}

}  // namespace sixfold::server::bridges
