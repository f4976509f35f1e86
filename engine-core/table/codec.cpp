#include "engine-core/table/codec.hpp"

#include <boost/json/parse.hpp>

#include "engine-core/base/text.hpp"
#include "engine-core/base/utf8.hpp"

namespace sixfold {
namespace {

namespace json = boost::json;

constexpr std::size_t max_input_depth = 8;

bool has_control(std::string_view text, PlainText kind) {
  for (; !text.empty(); text.remove_prefix(1)) {
    if (kind == PlainText::lines && (text.front() == '\n' || text.front() == '\t')) continue;
    const auto code_point = first_character(text).code_point;
    if (code_point && is_control(*code_point)) return true;
  }
  return false;
}

}  // namespace

Result<json::value> parse_input(std::string_view text, std::string_view what,
                                json::storage_ptr memory) {
  json::parse_options options;
  options.max_depth = max_input_depth;
  boost::system::error_code error;
  json::value value = json::parse(text, error, std::move(memory), options);
  if (!error) return value;
  return refuse(ErrorCode::malformed_message,
                std::string(what) + " is not JSON: " + error.message());
}

void JsonReader::fail(std::string_view complaint) {
  JsonReader* root = this;
  while (root->parent_ != nullptr) root = root->parent_;
  if (!root->fault_.empty()) return;
  root->fault_ = (root == this ? "a message" : quote(path())) + " " + std::string(complaint);
}

void JsonReader::fail(std::string_view key, std::string_view complaint) {
  JsonReader(value_, *this, {key}).fail(complaint);
}

Result<void> JsonReader::finish() {
  refuse_unread_fields();
  if (fault_.empty()) return {};
  return refuse(ErrorCode::malformed_message, fault_);
}

const json::object* JsonReader::object() {
  if (!value_.is_object()) fail("must be a JSON object");
  constexpr std::size_t usual_keys = 8;
  if (!read_keys_) read_keys_.emplace().reserve(sender_ == Sender::client ? usual_keys : 0);
  return value_.if_object();
}

const json::value* JsonReader::find(const JsonField& field, bool required) {
  const json::object* fields = object();
  if (fields == nullptr) return nullptr;
  if (sender_ == Sender::client) {
    if (field.server_only) return nullptr;
    read_keys_->push_back(field.key);
  }
  const json::value* value = fields->if_contains(field.key);
  if (value != nullptr && !value->is_null()) return value;
  if (required) fail(field.key, "is missing");
  return nullptr;
}

std::span<const json::value> JsonReader::items() {
  const json::array* array = value_.if_array();
  if (array == nullptr) {
    fail("must be an array");
  } else if (sender_ == Sender::client && std::cmp_greater(array->size(), field_.most)) {
    fail("must be an array of at most " + std::to_string(field_.most) + " items");
  } else {
    return {array->data(), array->size()};
  }
  return {};
}

std::int64_t JsonReader::integer(std::int64_t least, std::int64_t most) {
  if (sender_ == Sender::client) {
    least = std::max(least, field_.least);
    most = std::min(most, field_.most);
  }
  const auto number = value_.try_to_number<std::int64_t>();
  if (number && *number >= least && *number <= most) return *number;
  fail("must be a whole number from " + std::to_string(least) + " to " + std::to_string(most));
  return 0;
}

std::size_t JsonReader::choice(std::span<const json::value> choices) {
  const auto found = std::ranges::find(choices, value_);
  if (found != choices.end()) return found - choices.begin();
  std::string complaint = "must be ";
  for (const json::value& each : choices) {
    if (&each != choices.data()) complaint += &each == &choices.back() ? " or " : ", ";
    complaint += quote(each.get_string());
  }
  fail(complaint);
  return 0;
}

void JsonReader::read_scalar(bool& out) {
  if (!value_.is_bool()) return fail("must be true or false");
  out = value_.get_bool();
}

void JsonReader::read_scalar(double& out) {
  if (!value_.is_number()) return fail("must be a number");
  out = value_.to_number<double>();
}

void JsonReader::read_scalar(std::uint64_t& out) {
  const bool whole_range = sender_ == Sender::server && value_.is_uint64();
  out = whole_range ? value_.get_uint64() : integer(0, std::numeric_limits<std::int64_t>::max());
}

void JsonReader::read_scalar(std::string& out) {
  if (!value_.is_string()) return fail("must be a string");
  out = std::string_view(value_.get_string());
  if (sender_ == Sender::server) return;
  if (field_.valid != nullptr && !field_.valid(out)) {
    fail("must be " + std::string(field_.expected));
  }
  if (field_.plain == PlainText::no) return;

  out = std::string(trim(out));
  if (field_.plain == PlainText::lines) std::erase(out, '\r');
  if (field_.plain == PlainText::line) std::ranges::replace(out, '\t', ' ');
  if (out.empty() || std::cmp_greater(character_count(out), field_.most)) {
    fail("must have 1 to " + std::to_string(field_.most) + " characters");
  }
  if (has_control(out, field_.plain)) fail("must hold no control character");
}

void JsonReader::refuse_unread_fields() {
  if (sender_ == Sender::server || !read_keys_ || !value_.is_object()) return;
  for (const auto& field : value_.get_object()) {
    const std::string_view key = field.key();
    if (!std::ranges::contains(*read_keys_, key))
      return fail(key, "is not a field of this message");
  }
}

std::string JsonReader::path() const {
  if (parent_ == nullptr) return {};
  const std::string outer = parent_->path();
  if (const json::array* array = parent_->value_.if_array();
      array != nullptr && field_.key.empty()) {
    return outer + "[" + std::to_string(&value_ - array->data()) + "]";
  }
  return (outer.empty() ? outer : outer + ".") + std::string(field_.key);
}

}  // namespace sixfold
