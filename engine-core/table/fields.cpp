#include "engine-core/table/fields.hpp"

#include <algorithm>

#include <boost/json/value.hpp>

#include "engine-core/base/text.hpp"
#include "engine-core/base/utf8.hpp"

namespace sixfold {

namespace json = boost::json;

namespace {

bool starts_with_control(std::string_view text) {
  const auto code_point = first_character(text).code_point;
  return code_point && is_control(*code_point);
}

}  // namespace

Fields::Fields(const json::value& value, std::string path)
    : object_(value.if_object()), path_(std::move(path)) {
  if (object_ != nullptr) return;
  const std::string what = path_.empty() ? "a message" : quote(path_.substr(0, path_.size() - 1));
  throw MalformedMessage(what + " must be a JSON object");
}

bool Fields::has(std::string_view name) {
  asked_.insert(name);
  const json::value* value = object_->if_contains(name);
  return value != nullptr && !value->is_null();
}

std::string Fields::text(std::string_view name) {
  const json::string* text = at(name).if_string();
  if (text == nullptr) fail(name, "must be a string");
  return std::string(*text);
}

std::string Fields::plain_text(std::string_view name, std::size_t most, Lines lines) {
  std::string text(trim(this->text(name)));
  if (lines == Lines::many) std::erase(text, '\r');
  if (lines != Lines::many) std::ranges::replace(text, '\t', ' ');
  if (text.empty() || count_characters(text) > most) {
    fail(name, "must have 1 to " + std::to_string(most) + " characters");
  }
  for (std::string_view rest = text; !rest.empty(); rest.remove_prefix(1)) {
    const bool layout = lines == Lines::many && (rest.front() == '\n' || rest.front() == '\t');
    if (!layout && starts_with_control(rest)) fail(name, "must hold no control character");
  }
  return text;
}

int Fields::integer(std::string_view name, int least, int most) {
  const auto number = at(name).try_to_number<int>();
  if (!number || *number < least || *number > most) {
    fail(name,
         "must be a whole number from " + std::to_string(least) + " to " + std::to_string(most));
  }
  return *number;
}

bool Fields::boolean(std::string_view name) {
  const bool* value = at(name).if_bool();
  if (value == nullptr) fail(name, "must be true or false");
  return *value;
}

std::vector<std::string> Fields::texts(std::string_view name, std::size_t most) {
  const json::array* array = at(name).if_array();
  if (array == nullptr || array->size() > most ||
      !std::ranges::all_of(*array, &json::value::is_string)) {
    fail(name, "must be an array of at most " + std::to_string(most) + " strings");
  }
  std::vector<std::string> items;
  for (const json::value& item : *array) items.emplace_back(item.get_string());
  return items;
}

Fields Fields::object(std::string_view name) { return {at(name), path_ + std::string(name) + "."}; }

std::vector<Fields> Fields::objects(std::string_view name, std::size_t most) {
  const json::array* array = at(name).if_array();
  if (array == nullptr || array->size() > most) {
    fail(name, "must be an array of at most " + std::to_string(most) + " objects");
  }
  std::vector<Fields> items;
  for (const json::value& item : *array) {
    items.emplace_back(item, path_ + std::string(name) + "[" + std::to_string(items.size()) + "].");
  }
  return items;
}

void Fields::finish() const {
  for (const auto& field : *object_) {
    if (!asked_.contains(field.key())) fail(field.key(), "is not a field of this message");
  }
}

void Fields::fail(std::string_view name, const std::string& expectation) const {
  throw MalformedMessage(quote(path_ + std::string(name)) + " " + expectation);
}

const json::value& Fields::at(std::string_view name) {
  if (!has(name)) fail(name, "is missing");
  return object_->at(name);
}

}  // namespace sixfold
