#include "server/lichess/form.hpp"

#include <charconv>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include "engine-core/base/letter_case.hpp"
#include "engine-core/base/text.hpp"
#include "engine-core/table/fields.hpp"

namespace sixfold::server::bots {
namespace {

namespace json = boost::json;

[[noreturn]] void fail(std::string_view name, const std::string& expectation) {
  throw MalformedMessage(quote(name) + " " + expectation);
}

/// As browsers do it: a percent sign that starts no escape stands for itself.
std::string decode(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    auto byte = static_cast<unsigned char>(text[i] == '+' ? ' ' : text[i]);
    if (unsigned char escaped = 0; byte == '%' && i + 2 < text.size()) {
      const char* digits = &text[i + 1];
      if (std::from_chars(digits, digits + 2, escaped, 16).ptr == digits + 2) {
        byte = escaped;
        i += 2;
      }
    }
    decoded += static_cast<char>(byte);
  }
  return decoded;
}

/// The JSON parser checks the encoding, which the serialiser leaves alone.
bool is_utf8(const std::string& text) {
  boost::system::error_code error;
  json::parse(json::serialize(json::string_view(text)), error);
  return !error;
}

}  // namespace

Form::Form(const net::Request& request) {
  read_pairs(request.query);
  if (request.header("content-type").starts_with("multipart/")) {
    throw MalformedMessage("the body must be URL-encoded or JSON, not multipart");
  }
  const std::string_view body = trim(request.body);
  if (body.starts_with('{')) {
    read_json(body);
  } else {
    read_pairs(body);
  }
}

void Form::read_pairs(std::string_view text) {
  for (const std::string_view pair : split(text, '&')) {
    const std::size_t equals = pair.find('=');
    if (equals == std::string_view::npos) continue;
    values_[decode(pair.substr(0, equals))] = decode(pair.substr(equals + 1));
  }
}

void Form::read_json(std::string_view text) {
  boost::system::error_code error;
  const json::value body = json::parse(text, error);
  if (error) throw MalformedMessage("the body is not JSON: " + error.message());
  const auto add = [this](const std::string& name, const json::value& value) {
    if (value.is_null()) return;
    values_[name] = value.is_string() ? std::string(value.get_string()) : json::serialize(value);
  };
  for (const auto& [name, value] : body.get_object()) {
    add(name, value);
    if (!value.is_object()) continue;
    for (const auto& [inner, part] : value.get_object()) {
      add(std::string(name).append(".").append(inner), part);
    }
  }
}

std::optional<std::string> Form::text(const std::string& name) const {
  const auto found = values_.find(name);
  if (found == values_.end() || trim(found->second).empty()) return std::nullopt;
  if (!is_utf8(found->second)) fail(name, "must be UTF-8");
  return std::string(trim(found->second));
}

std::string Form::plain_text(const std::string& name, std::size_t most) const {
  const json::value one = json::object{{name, text(name).value_or("")}};
  return Fields(one, "").plain_text(name, most);
}

std::optional<double> Form::number(const std::string& name, int most) const {
  return text(name).transform([&](const std::string& given) {
    double value = -1;
    const char* end = given.data() + given.size();
    const bool fits =
        std::from_chars(given.data(), end, value).ptr == end && value >= 0 && value <= most;
    if (!fits) fail(name, "must be a number from 0 to " + std::to_string(most));
    return value;
  });
}

std::optional<int> Form::integer(const std::string& name, int least, int most) const {
  return text(name).transform([&](const std::string& given) {
    // Read as JSON, so that 300.0 counts as whole.
    boost::system::error_code ignored;
    const json::value parsed = json::parse(given, ignored);
    const json::value one = json::object{{name, parsed.is_number() ? parsed : json::value(given)}};
    return Fields(one, "").integer(name, least, most);
  });
}

bool Form::flag(const std::string& name) const {
  return read_flag(name, text(name).value_or("false"));
}

std::string_view Form::choice(const std::string& name,
                              std::initializer_list<std::string_view> choices) const {
  const auto given = text(name);
  std::string listed;
  for (const std::string_view each : choices) {
    if (!given || lower_case(each) == lower_case(*given)) return each;
    listed.append(listed.empty() ? "" : ", ").append(each);
  }
  fail(name, "must be one of " + listed);
}

bool read_flag(std::string_view name, std::string_view text) {
  const std::string word = lower_case(text);
  if (word == "true" || word == "yes" || word == "1") return true;
  if (word == "false" || word == "no" || word == "0") return false;
  fail(name, "must be true or false, or yes or no");
}

}  // namespace sixfold::server::bots
