#include "engine-core/game/records/json.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <limits>
#include <utility>
#include <vector>

#include <boost/json/basic_parser_impl.hpp>
#include <boost/json/serialize.hpp>
#ifdef __EMSCRIPTEN__
#include <boost/json/src.hpp>
#endif

#include "engine-core/base/text.hpp"
#include "engine-core/base/try.hpp"

namespace sixfold::records {
namespace {

using json::string_view;
using Status = boost::system::error_code;

/// Begins a string that is a number's spelling, and a key that is given again. UTF-8 never has it.
constexpr char mark = '\xFF';

/// The handler of Boost's parser. It counts values, and marks what `json::parse` would lose.
class Handler {
 public:
  // `JsonLimits` bounds all of these.
  static constexpr std::size_t max_object_size = std::numeric_limits<std::size_t>::max();
  static constexpr std::size_t max_array_size = max_object_size;
  static constexpr std::size_t max_key_size = max_object_size;
  static constexpr std::size_t max_string_size = max_object_size;

  explicit Handler(JsonLimits limits) : limits_(limits) {}

  json::value root;

  bool on_object_begin(Status&) { return open(json::object()); }
  bool on_array_begin(Status&) { return open(json::array()); }
  bool on_object_end(std::size_t, Status& status) { return close(status); }
  bool on_array_end(std::size_t, Status& status) { return close(status); }
  bool on_key_part(string_view part, std::size_t, Status&) { return append(part); }
  bool on_string_part(string_view part, std::size_t, Status&) { return append(part); }
  bool on_key(string_view part, std::size_t, Status&) {
    open_.back().key = take_text(part);
    return true;
  }
  bool on_string(string_view part, std::size_t, Status& status) {
    return add(json::string(take_text(part)), status);
  }
  bool on_int64(std::int64_t number, string_view, Status& status) { return add(number, status); }
  bool on_uint64(std::uint64_t, string_view text, Status& status) { return spell(text, status); }
  /// Some tools write 60 as 60.0.
  bool on_double(double number, string_view text, Status& status) {
    const bool whole =
        std::abs(number) <= std::numeric_limits<int>::max() && std::trunc(number) == number;
    if (!whole || limits_.exact_integers) return spell(text, status);
    return add(static_cast<int>(number), status);
  }
  bool on_bool(bool value, Status& status) { return add(value, status); }
  bool on_null(Status& status) { return add(nullptr, status); }

  static bool on_document_begin(Status&) { return true; }
  static bool on_document_end(Status&) { return true; }
  static bool on_number_part(string_view, Status&) { return true; }
  static bool on_comment_part(string_view, Status&) { return true; }
  static bool on_comment(string_view, Status&) { return true; }

 private:
  struct Open {
    json::value container;
    std::string key;  ///< Of its next member.
  };

  bool append(string_view part) {
    text_ += part;
    return true;
  }
  std::string take_text(string_view last) { return std::exchange(text_, {}) += last; }
  bool open(json::value container) {
    open_.emplace_back().container = std::move(container);
    return true;
  }
  bool close(Status& status) {
    json::value closed = std::move(open_.back().container);
    open_.pop_back();
    return add(std::move(closed), status);
  }
  bool spell(string_view number, Status& status) {
    return add(json::string(mark + std::string(number)), status);
  }
  bool add(json::value value, Status& status) {
    if (++values_ > limits_.values) {
      status = json::error::array_too_large;
    } else if (open_.empty()) {
      root = std::move(value);
    } else if (auto& [container, key] = open_.back(); container.is_array()) {
      container.get_array().push_back(std::move(value));
    } else if (!container.get_object().emplace(key, std::move(value)).second) {
      container.get_object().emplace(mark + key, nullptr);
    }
    return !status;
  }

  JsonLimits limits_;
  std::vector<Open> open_;
  std::string text_;
  std::size_t values_ = 0;
};

/// Says where in the text the parser gave up, and what it found there.
std::string syntax_fault(std::string_view text, std::size_t offset, Status status) {
  if (status == json::error::incomplete) return "the file ends before its JSON does";
  const auto before = text.substr(0, offset);
  const auto line = std::ranges::count(before, '\n') + 1;
  const auto column = offset - (before.rfind('\n') + 1) + 1;
  const auto found = text.substr(offset, text.find_first_of("\r\n", offset) - offset);
  const bool high_byte = !found.empty() && static_cast<unsigned char>(found[0]) > '\x7F';
  return "the file is not JSON" + std::string(high_byte ? " in UTF-8" : "") + " at line " +
         std::to_string(line) + ", column " + std::to_string(column) + ": " + quote(found);
}

/// `indent` goes before each line but the first; if it is empty, there is one line.
void write(const json::value& value, const std::string& indent, std::string& out) {
  if (value.is_double()) {
    // std::format's tables would add 125 KB to the download of each WebAssembly module.
    std::array<char, 32> text{};
    out.append(text.data(), std::snprintf(text.data(), text.size(), "%.15g", value.get_double()));
    return;
  }
  if (value.is_primitive()) {
    const bool spelled = kind_of(value) != value.kind();
    out += spelled ? std::string(value.get_string().subview(1)) : json::serialize(value);
    return;
  }
  const std::string inner = indent.empty() ? "" : indent + "  ";
  bool first = true;
  const auto write_item = [&](const std::string& label, const json::value& item) {
    out += (std::exchange(first, false) ? "" : ",") + inner + label;
    write(item, inner, out);
  };
  out += value.is_object() ? '{' : '[';
  if (value.is_object()) {
    for (const auto& member : value.get_object()) {
      const string_view key = repeated_key(member).value_or(member.key());
      write_item(json::serialize(key) + (indent.empty() ? ":" : ": "), member.value());
    }
  } else {
    for (const json::value& item : value.get_array()) write_item("", item);
  }
  out += (first ? "" : indent) + (value.is_object() ? '}' : ']');
}

}  // namespace

Result<void> refuse_utf16(std::string_view text) {
  if (!text.starts_with("\xFF\xFE") && !text.starts_with("\xFE\xFF")) return {};
  return refuse(ErrorCode::invalid_file, "the file is in UTF-16; save it as UTF-8");
}

Result<json::value> parse_json(std::string_view text, JsonLimits limits) {
  const auto past_limit = [](std::size_t limit, const std::string& unit) {
    return refuse(ErrorCode::too_large, "the file has more than " + std::to_string(limit) + unit);
  };
  if (text.size() > limits.bytes) return past_limit(limits.bytes, " bytes");
  TRY(refuse_utf16(text));
  const auto body = trim(text);
  if (body.empty()) return refuse(ErrorCode::invalid_file, "the file is empty");

  json::parse_options options;
  options.max_depth = limits.depth;
  json::basic_parser<Handler> parser(options, limits);
  Status status;
  const std::size_t used = parser.write_some(false, body.data(), body.size(), status);
  if (status == json::error::too_deep) return past_limit(limits.depth, " levels of nesting");
  if (status == json::error::array_too_large) return past_limit(limits.values, " values");
  if (status || used < body.size()) {
    const auto skipped = static_cast<std::size_t>(body.data() - text.data());
    return refuse(ErrorCode::invalid_file, syntax_fault(text, skipped + used, status));
  }
  return std::move(parser.handler().root);
}

json::kind kind_of(const json::value& value) {
  const bool spelled = value.is_string() && value.get_string().starts_with(mark);
  return spelled ? json::kind::double_ : value.kind();
}

std::string text_of(const json::value& value) {
  const bool string = kind_of(value) == json::kind::string;
  return string ? std::string(value.get_string()) : compact_json_text(value);
}

std::optional<std::string_view> repeated_key(const json::key_value_pair& member) {
  const std::string_view key = member.key();
  return key.starts_with(mark) ? std::optional(key.substr(1)) : std::nullopt;
}

std::string json_text(const json::value& value) {
  std::string text;
  write(value, "\n", text);
  return text + '\n';
}

std::string compact_json_text(const json::value& value) {
  std::string text;
  write(value, "", text);
  return text;
}

}  // namespace sixfold::records
