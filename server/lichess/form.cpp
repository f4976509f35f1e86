#include "server/lichess/form.hpp"

#include <charconv>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <boost/url/pct_string_view.hpp>

#include "engine-core/base/letter_case.hpp"
#include "engine-core/base/text.hpp"
#include "engine-core/base/utf8.hpp"

namespace sixfold::server::lichess {
namespace {

namespace json = boost::json;

/// Text with a percent sign that starts no escape was not encoded, as from `curl -d`.
std::string decode(std::string_view part) {
  std::string text(part);
  std::ranges::replace(text, '+', ' ');
  const auto encoded = boost::urls::make_pct_string_view(text);
  return encoded ? encoded->decode() : text;
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const Character first = first_character(text);
    if (!first.code_point) return false;
    text.remove_prefix(first.bytes.size());
  }
  return true;
}

}  // namespace

Form::Form(const net::Request& request) {
  read_pairs(request.query);
  if (request.header("content-type").starts_with("multipart/")) {
    fail("the body must be URL-encoded or JSON, not multipart");
  }
  const std::string_view body = trim(request.body);
  body.starts_with('{') ? read_object(body) : read_pairs(body);
}

void Form::read_pairs(std::string_view text) {
  for (const std::string_view pair : split(text, '&')) {
    const std::size_t equals = pair.find('=');
    if (equals == std::string_view::npos) continue;
    values_[decode(pair.substr(0, equals))] = decode(pair.substr(equals + 1));
  }
}

void Form::read_object(std::string_view text) {
  const auto body = parse_input(text, "the body");
  if (!body) return fail(body.error().message);
  const auto add = [this](const std::string& name, const json::value& value) {
    if (value.is_null()) return;
    values_[name] = value.is_string() ? std::string(value.get_string()) : json::serialize(value);
  };
  for (const auto& [name, value] : body->get_object()) {
    add(name, value);
    if (!value.is_object()) continue;
    for (const auto& [inner, part] : value.get_object()) {
      add(std::string(name).append(".").append(inner), part);
    }
  }
}

void Form::fail(std::string message) {
  if (status_) status_ = refuse(ErrorCode::malformed_message, std::move(message));
}

template <class T>
T Form::read(const JsonField& field, const json::value& value) {
  const json::value one = json::object{{field.key, value}};
  JsonReader in(one);
  T out = in.get<T>(field);
  if (status_) status_ = in.finish();
  return out;
}

std::optional<std::string> Form::text(const std::string& name) {
  const std::string_view given = trim(values_[name]);
  if (!is_utf8(given)) fail(quote(name) + " must be UTF-8");
  if (given.empty() || !status_) return std::nullopt;
  return std::string(given);
}

std::string Form::checked_text(const JsonField& field) {
  return read<std::string>(field, json::value(text(std::string(field.key)).value_or("")));
}

std::optional<int> Form::integer(const JsonField& field) {
  return text(std::string(field.key)).transform([&](const std::string& given) {
    // Read as JSON, so that 300.0 counts as whole.
    boost::system::error_code ignored;
    const json::value parsed = json::parse(given, ignored);
    return read<int>(field, parsed.is_number() ? parsed : json::value(given));
  });
}

std::optional<double> Form::number(const std::string& name, std::int64_t most) {
  return text(name).transform([&](const std::string& given) {
    double value = -1;
    const char* end = given.data() + given.size();
    const bool whole_text = std::from_chars(given.data(), end, value).ptr == end;
    if (whole_text && value >= 0 && value <= static_cast<double>(most)) return value;
    fail(quote(name) + " must be a number from 0 to " + std::to_string(most));
    return 0.0;
  });
}

bool Form::flag(const std::string& name) {
  const auto value = read_flag(name, text(name).value_or("false"));
  if (!value) fail(value.error().message);
  return value.value_or(false);
}

std::string_view Form::choice(const std::string& name,
                              std::initializer_list<std::string_view> choices) {
  const auto given = text(name);
  std::string listed;
  for (const std::string_view each : choices) {
    if (!given || equal_ignoring_case(each, *given)) return each;
    listed.append(listed.empty() ? "" : ", ").append(each);
  }
  fail(quote(name) + " must be one of " + listed);
  return {};
}

Result<bool> read_flag(std::string_view name, std::string_view text) {
  const std::string word = lower_case(text);
  if (word == "true" || word == "yes" || word == "1") return true;
  if (word == "false" || word == "no" || word == "0") return false;
  return refuse(ErrorCode::malformed_message, quote(name) + " must be true or false, or yes or no");
}

}  // namespace sixfold::server::lichess
