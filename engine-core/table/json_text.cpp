#include "engine-core/table/json_text.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include <boost/json/serialize.hpp>

namespace sixfold {

void JsonText::begin(std::string_view key) {
  if (out_.back() != '{') out_ += ',';
  out_ += '"';
  out_.append(key).append("\":");
}

void JsonText::emplace(std::string_view key, const boost::json::value& value) {
  begin(key);
  append_json(out_, value);
}

void append_json(std::string& out, const boost::json::value& value) {
  const auto is_plain = [](char c) { return c >= ' ' && c != '"' && c != '\\'; };
  if (const std::int64_t* number = value.if_int64()) {
    std::array<char, 20> digits{};
    char* first = digits.data();
    out.append(first, std::to_chars(first, first + digits.size(), *number).ptr - first);
  } else if (const auto* text = value.if_string();
             text != nullptr && std::ranges::all_of(*text, is_plain)) {
    out += '"';
    out.append(text->data(), text->size()) += '"';
  } else if (const auto* fields = value.if_object()) {
    JsonText object(out);
    for (const auto& field : *fields) object.emplace(field.key(), field.value());
    object.close();
  } else {
    out += boost::json::serialize(value);
  }
}

}  // namespace sixfold
