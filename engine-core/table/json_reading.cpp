#include "engine-core/table/json_reading.hpp"

#include <boost/json/value.hpp>

namespace sixfold {

namespace json = boost::json;

bool has_field(const json::value& in, std::string_view key) {
  const json::value* field = in.as_object().if_contains(key);
  return field != nullptr && !field->is_null();
}

std::string text_at(const json::value& in, std::string_view key) {
  return std::string(in.at(key).as_string());
}

int int_at(const json::value& in, std::string_view key) { return in.at(key).to_number<int>(); }

std::set<std::string> texts_at(const json::value& in, std::string_view key) {
  std::set<std::string> texts;
  for (const json::value& each : in.at(key).as_array()) texts.emplace(each.as_string());
  return texts;
}

json::value array_of(const std::set<std::string>& texts) {
  return json::array(texts.begin(), texts.end());
}

Account read_account(const json::value& in) {
  return {text_at(in, "id"), text_at(in, "name"), in.at("guest").as_bool(),
          has_field(in, "bot") && in.at("bot").as_bool()};
}

Occupant read_occupant(const json::value& in) {
  if (text_at(in, "kind") != "ai") return read_account(in.at("account"));
  return Ai{int_at(in, "level"), has_field(in, "engine") ? text_at(in, "engine") : ""};
}

std::optional<TimeControl> read_time_control(const json::value& in) {
  if (in.is_null()) return std::nullopt;
  if (has_field(in, "days")) return TimeControl::days_per_move(int_at(in, "days"));
  return TimeControl{in.at("initial_ms").as_int64(), in.at("increment_ms").as_int64()};
}

}  // namespace sixfold
