#include "engine-core/game/records/json.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <boost/json/basic_parser_impl.hpp>
#include <boost/json/serialize.hpp>
#ifdef __EMSCRIPTEN__
#include <boost/json/src.hpp>
#endif

#include "engine-core/base/text.hpp"

namespace sixfold::records {
namespace {

using boost::json::string_view;
using Status = boost::system::error_code;

/// Builds a `Json` from the events of Boost's parser.
class TreeBuilder {
 public:
  // `JsonLimits` bounds all of these.
  static constexpr std::size_t max_object_size = std::numeric_limits<std::size_t>::max();
  static constexpr std::size_t max_array_size = max_object_size;
  static constexpr std::size_t max_key_size = max_object_size;
  static constexpr std::size_t max_string_size = max_object_size;

  explicit TreeBuilder(JsonLimits limits)
      : values_left_(limits.values), exact_integers_(limits.exact_integers) {}

  Json take_root() { return std::move(open_.front().items.front()); }

  bool on_object_begin(Status& /*status*/) { return open(Json::Kind::object); }
  bool on_array_begin(Status& /*status*/) { return open(Json::Kind::array); }
  bool on_object_end(std::size_t /*size*/, Status& status) { return close(status); }
  bool on_array_end(std::size_t /*size*/, Status& status) { return close(status); }

  bool on_key_part(string_view part, std::size_t /*size*/, Status& /*status*/) {
    key_ += part;
    return true;
  }
  bool on_key(string_view part, std::size_t size, Status& status) {
    return on_key_part(part, size, status);
  }
  bool on_string_part(string_view part, std::size_t /*size*/, Status& /*status*/) {
    text_ += part;
    return true;
  }
  bool on_string(string_view part, std::size_t /*size*/, Status& status) {
    text_ += part;
    return leaf(Json::of(std::exchange(text_, {})), status);
  }

  bool on_int64(std::int64_t number, string_view /*text*/, Status& status) {
    return leaf(Json::of(number), status);
  }
  bool on_uint64(std::uint64_t /*number*/, string_view text, Status& status) {
    return other(text, status);
  }
  /// Some tools write 60 as 60.0.
  bool on_double(double number, string_view text, Status& status) {
    const bool whole =
        std::abs(number) <= std::numeric_limits<int>::max() && std::trunc(number) == number;
    if (!whole || exact_integers_) return other(text, status);
    return leaf(Json::of(static_cast<int>(number)), status);
  }
  bool on_bool(bool value, Status& status) { return other(value ? "true" : "false", status); }
  bool on_null(Status& status) { return leaf({}, status); }

  static bool on_document_begin(Status& /*status*/) { return true; }
  static bool on_document_end(Status& /*status*/) { return true; }
  static bool on_number_part(string_view /*part*/, Status& /*status*/) { return true; }
  static bool on_comment_part(string_view /*part*/, Status& /*status*/) { return true; }
  static bool on_comment(string_view /*part*/, Status& /*status*/) { return true; }

 private:
  bool open(Json::Kind kind) {
    open_.push_back({.kind = kind, .key = std::exchange(key_, {})});
    return true;
  }

  bool close(Status& status) {
    Json closed = std::move(open_.back());
    open_.pop_back();
    key_ = closed.key;
    return leaf(std::move(closed), status);
  }

  bool other(string_view spelling, Status& status) {
    return leaf({.kind = Json::Kind::other, .text = spelling}, status);
  }

  bool leaf(Json value, Status& status) {
    if (values_left_ == 0) {
      status = boost::json::error::array_too_large;
      return false;
    }
    --values_left_;
    open_.back().add(std::exchange(key_, {}), std::move(value));
    return true;
  }

  std::vector<Json> open_{1};  ///< The unfinished containers, below them one to hold the root.
  std::string key_;
  std::string text_;
  std::size_t values_left_;
  bool exact_integers_;
};

/// Says where in the text the parser gave up, and what it found there.
std::string syntax_fault(std::string_view text, std::size_t offset, Status status) {
  if (status == boost::json::error::incomplete) return "the file ends before its JSON does";
  const auto before = text.substr(0, offset);
  const auto line = std::ranges::count(before, '\n') + 1;
  const auto column = offset - (before.rfind('\n') + 1) + 1;
  const auto found = text.substr(offset, text.find_first_of("\r\n", offset) - offset);
  const bool high_byte = !found.empty() && static_cast<unsigned char>(found[0]) > '\x7F';
  return "the file is not JSON" + std::string(high_byte ? " in UTF-8" : "") + " at line " +
         std::to_string(line) + ", column " + std::to_string(column) + ": " + quote(found);
}

/// `indent` goes before each line but the first; if it is empty, there is one line.
void write(const Json& value, const std::string& indent, std::string& out) {
  if (value.kind == Json::Kind::integer) {
    out += std::to_string(value.number);
  } else if (value.kind == Json::Kind::string) {
    out += boost::json::serialize(string_view(value.text));
  } else if (value.kind == Json::Kind::array || value.kind == Json::Kind::object) {
    const bool object = value.kind == Json::Kind::object;
    const std::string inner = indent.empty() ? "" : indent + "  ";
    out += object ? '{' : '[';
    for (const Json& item : value.items) {
      if (&item != value.items.data()) out += ',';
      out += inner;
      if (object)
        out += boost::json::serialize(string_view(item.key)) + (indent.empty() ? ":" : ": ");
      write(item, inner, out);
    }
    if (!value.items.empty()) out += indent;
    out += object ? '}' : ']';
  } else {
    out += value.kind == Json::Kind::other ? value.text : "null";
  }
}

}  // namespace

Result<void> refuse_utf16(std::string_view text) {
  if (!text.starts_with("\xFF\xFE") && !text.starts_with("\xFE\xFF")) return {};
  return refuse(ErrorCode::invalid_file, "the file is in UTF-16; save it as UTF-8");
}

Result<Json> parse_json(std::string_view text, JsonLimits limits) {
  const auto past_limit = [](std::size_t limit, const std::string& unit) {
    return refuse(ErrorCode::too_large, "the file has more than " + std::to_string(limit) + unit);
  };
  if (text.size() > limits.bytes) return past_limit(limits.bytes, " bytes");
  if (const auto utf8 = refuse_utf16(text); !utf8) return std::unexpected(utf8.error());
  const auto body = trim(text);
  if (body.empty()) return refuse(ErrorCode::invalid_file, "the file is empty");

  boost::json::parse_options options;
  options.max_depth = limits.depth;
  boost::json::basic_parser<TreeBuilder> parser(options, limits);
  Status status;
  const std::size_t used = parser.write_some(false, body.data(), body.size(), status);
  if (status == boost::json::error::too_deep) return past_limit(limits.depth, " levels of nesting");
  if (status == boost::json::error::array_too_large) return past_limit(limits.values, " values");
  if (status || used < body.size()) {
    const auto skipped = static_cast<std::size_t>(body.data() - text.data());
    return refuse(ErrorCode::invalid_file, syntax_fault(text, skipped + used, status));
  }
  return parser.handler().take_root();
}

std::string json_text(const Json& value) {
  std::string text;
  write(value, "\n", text);
  return text + '\n';
}

std::string compact_json_text(const Json& value) {
  std::string text;
  write(value, "", text);
  return text;
}

}  // namespace sixfold::records
