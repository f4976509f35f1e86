#pragma once

#include <algorithm>
#include <optional>
#include <ranges>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include <boost/describe/enum_to_string.hpp>
#include <boost/describe/members.hpp>
#include <boost/json/value.hpp>

#include "engine-core/base/error.hpp"
#include "engine-core/table/json_field.hpp"

// JSON codecs derived with Boost.Describe. A described struct is an object, a range is an array,
// an empty std::optional is null, and an enumerator is its name with hyphens. Any other type brings
// overloads of `to_json` and `read_json`. Boost.JSON's own conversions cannot leave out a default,
// check a bound or name the field at fault.
namespace sixfold {

/// A client is held to every rule of a JsonField, and may send no unknown field, which is most
/// likely a misspelt one. A server of a later release may.
enum class Sender { client, server };

/// Reads one JSON value. After a fault it gives default values, and `finish` reports the first
/// fault, naming the field and what it should be. So act on nothing before that.
class JsonReader {
 public:
  explicit JsonReader(const boost::json::value& value, Sender sender = Sender::client)
      : value_(value), sender_(sender) {}
  explicit JsonReader(boost::json::value&&, Sender = Sender::client) = delete;

  /// Reads a field of this object. Null counts as missing, which a std::optional may be.
  template <class T>
  void read(const JsonField& field, T& out);

  template <class T>
  T get(const JsonField& field) {
    T out{};
    read(field, out);
    return out;
  }

  /// Reads this value itself. For a described struct that is some or all of this object's fields.
  template <class T>
  T as() {
    T out{};
    read_json(*this, out);
    return out;
  }

  [[nodiscard]] bool has(std::string_view key) { return find({key}, false) != nullptr; }

  /// Notes a fault of this value, such as "must be even", or of one of its fields.
  void fail(std::string_view complaint);
  void fail(std::string_view key, std::string_view complaint);

  /// Whether the outermost reader, which this must be, has found a fault so far.
  [[nodiscard]] bool failed() const { return !fault_.empty(); }

  /// The first fault as `malformed_message`. A field that was never read is one.
  Result<void> finish();

 private:
  template <class T>
  friend void read_json(JsonReader& in, T& out);

  JsonReader(const boost::json::value& value, JsonReader& parent, const JsonField& field)
      : value_(value), sender_(parent.sender_), parent_(&parent), field_(field) {}

  const boost::json::object* object();
  const boost::json::value* find(const JsonField& field, bool required);
  std::span<const boost::json::value> items();
  std::int64_t integer(std::int64_t least, std::int64_t most);
  std::size_t choice(std::span<const boost::json::value> choices);
  void read_scalar(bool& out);
  void read_scalar(double& out);
  void read_scalar(std::uint64_t& out);
  void read_scalar(std::string& out);
  void read_scalar(boost::json::value& out) { out = value_; }
  void refuse_unread_fields();
  [[nodiscard]] std::string path() const;

  const boost::json::value& value_;
  Sender sender_;
  JsonReader* parent_ = nullptr;
  JsonField field_;
  std::optional<std::vector<std::string_view>> read_keys_;  ///< Once it is read as an object.
  std::string fault_;                                       ///< Kept by the outermost reader.
};

namespace codec {

template <class T>
constexpr bool is_optional = false;
template <class T>
constexpr bool is_optional<std::optional<T>> = true;

template <class T>
using Members = boost::describe::describe_members<T, boost::describe::mod_public |
                                                         boost::describe::mod_inherited>;

template <class T, class Member>
constexpr JsonField field_of = [] {
  if constexpr (requires { T::json_fields; }) {
    for (const JsonField& field : T::json_fields) {
      if (field.name == Member::name) return field;
    }
  }
  return JsonField{Member::name};
}();

template <class T, template <class...> class List, class... Member>
consteval bool has_no_stray_field(List<Member...> /*members*/) {
  if constexpr (requires { T::json_fields; }) {
    for (const JsonField& field : T::json_fields) {
      if (((field.name != Member::name) && ...)) return false;
    }
  }
  return true;
}

template <class T>
void for_each_member(auto visit) {
  static_assert(has_no_stray_field<T>(Members<T>()), "json_fields names no described member");
  boost::mp11::mp_for_each<Members<T>>(visit);
}

}  // namespace codec

/// Adds the members of a described struct to a JSON object, or a JsonText.
template <class T>
void write_fields(auto& out, const T& value);

template <class T>
boost::json::value to_json(const T& value) {
  if constexpr (codec::is_optional<T>) {
    return value ? to_json(*value) : nullptr;
  } else if constexpr (std::is_enum_v<T> && requires { name(value); }) {
    return boost::json::value(name(value));
  } else if constexpr (std::is_enum_v<T>) {
    std::string text = boost::describe::enum_to_string(value, "");
    std::ranges::replace(text, '_', '-');
    return boost::json::value(text);
  } else if constexpr (std::is_convertible_v<T, boost::json::value> ||
                       std::is_convertible_v<T, std::string_view>) {
    return boost::json::value(value);
  } else if constexpr (std::ranges::range<T>) {
    boost::json::array items;
    for (const auto& item : value) items.push_back(to_json(item));
    return items;
  } else {
    boost::json::object fields(boost::mp11::mp_size<codec::Members<T>>::value);
    write_fields(fields, value);
    return fields;
  }
}

template <class T>
void write_fields(auto& out, const T& value) {
  codec::for_each_member<T>([&]<class Member>(Member /*member*/) {
    constexpr const JsonField& field = codec::field_of<T, Member>;
    const auto& member = value.*Member::pointer;
    if constexpr (field.optional) {
      static const T defaults{};
      if (member == defaults.*Member::pointer) return;
    }
    out.emplace(field.key, to_json(member));
  });
}

template <class T>
void read_json(JsonReader& in, T& out) {
  if constexpr (requires { in.read_scalar(out); }) {
    in.read_scalar(out);
  } else if constexpr (std::is_integral_v<T>) {
    out = static_cast<T>(in.integer(std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
  } else if constexpr (codec::is_optional<T>) {
    if (!in.value_.is_null()) read_json(in, out.emplace());
  } else if constexpr (std::is_enum_v<T>) {
    [&]<template <class...> class List, class... Each>(List<Each...> /*enumerators*/) {
      const boost::json::value names[]{to_json(Each::value)...};
      constexpr T values[]{Each::value...};
      out = values[in.choice(names)];
    }(boost::describe::describe_enumerators<T>());
  } else if constexpr (std::ranges::range<T>) {
    out.clear();
    for (const boost::json::value& each : in.items()) {
      JsonReader item(each, in, {});
      out.insert(out.end(), item.as<typename T::value_type>());
      item.refuse_unread_fields();
    }
  } else if (in.object() != nullptr) {
    codec::for_each_member<T>([&]<class Member>(Member /*member*/) {
      in.read(codec::field_of<T, Member>, out.*Member::pointer);
    });
  }
}

template <class T>
void JsonReader::read(const JsonField& field, T& out) {
  const boost::json::value* value = find(field, !field.optional && !codec::is_optional<T>);
  if (value == nullptr) return;
  JsonReader inner(*value, *this, field);
  read_json(inner, out);
  inner.refuse_unread_fields();
}

/// Reads the alternative of a variant that has this name among `names`. False if none has.
template <class Variant>
bool read_alternative(JsonReader& in, std::span<const std::string_view> names,
                      std::string_view name, Variant& out) {
  const std::size_t index = std::ranges::find(names, name) - names.begin();
  if (index == names.size()) return false;
  boost::mp11::mp_with_index<std::variant_size_v<Variant>>(
      index, [&](auto alternative) { read_json(in, out.template emplace<alternative>()); });
  return true;
}

/// Parses what a client sent. `what` is such as "the message", for the error.
Result<boost::json::value> parse_input(std::string_view text, std::string_view what,
                                       boost::json::storage_ptr memory = {});

/// Reads what a client sent.
template <class T>
Result<T> read_input(const boost::json::value& value, Sender sender = Sender::client) {
  JsonReader in(value, sender);
  T out = in.as<T>();
  if (auto read = in.finish(); !read) return std::unexpected(std::move(read).error());
  return out;
}

/// Reads what a server wrote, for the database or another node. Throws if it is damaged.
template <class T>
T from_json(const boost::json::value& value) {
  auto read = read_input<T>(value, Sender::server);
  if (!read) throw std::runtime_error(read.error().message);
  return *std::move(read);
}

}  // namespace sixfold
