#pragma once

#include <charconv>
#include <concepts>
#include <format>
#include <optional>
#include <ranges>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <variant>
#include <vector>

#include <boost/describe/enum_from_string.hpp>
#include <boost/describe/enum_to_string.hpp>
#include <boost/pfr/core.hpp>

// Typed values to and from PostgreSQL's text. A scalar is a string, a number, a bool, or a
// described enum, which is stored by name.

namespace sixfold::server::db {

/// Empty for null.
using Field = std::optional<std::string>;

/// A parameter in PostgreSQL's binary format, which for a bytea is its bytes; or a bytea result.
struct Binary {
  std::string bytes;
};

/// A scalar or an array.
using Parameter = std::variant<Field, std::vector<Field>, Binary>;

template <class T, template <class...> class Template>
constexpr bool is_instance = false;
template <template <class...> class Template, class... Arguments>
constexpr bool is_instance<Template<Arguments...>, Template> = true;

/// A scalar or an optional one gives a Field, and a range of those an array.
template <class T>
auto encode(const T& value) {
  if constexpr (std::same_as<T, Binary>) {
    return value;
  } else if constexpr (std::convertible_to<T, std::string_view>) {
    return Field(value);
  } else if constexpr (std::same_as<T, std::nullopt_t>) {
    return Field();
  } else if constexpr (is_instance<T, std::optional>) {
    return value ? encode(*value) : Field();
  } else if constexpr (std::is_enum_v<T>) {
    return Field(boost::describe::enum_to_string(value, ""));
  } else if constexpr (std::ranges::sized_range<T>) {
    std::vector<Field> array;
    array.reserve(std::ranges::size(value));
    for (const auto& each : value) array.push_back(encode(each));
    return array;
  } else {
    return Field(std::format("{}", value));
  }
}

std::vector<Field> array_elements(const std::string& text);
Binary unescape(const std::string& bytea);

template <class T>
concept Composite =
    !std::same_as<T, Binary> && (std::is_aggregate_v<T> || requires { std::tuple_size<T>::value; });

template <Composite T>
auto members(T& value) {
  if constexpr (std::is_aggregate_v<T>) {
    return boost::pfr::structure_tie(value);
  } else {
    return std::apply([](auto&... each) { return std::tie(each...); }, value);
  }
}

/// The number of columns that a T is read from.
template <class T>
constexpr std::size_t width = 1;
template <class T>
constexpr std::size_t width<std::optional<T>> = width<T>;
template <Composite T>
constexpr std::size_t width<T> = []<class... Member>(std::tuple<Member&...>*) {
  return (width<Member> + ... + 0);
}(static_cast<decltype(members(std::declval<T&>()))*>(nullptr));

/// Moves from `width<T>` fields. An optional is empty if its first column is null.
template <class T>
void decode(Field* fields, T& value) {
  if constexpr (is_instance<T, std::optional>) {
    value.reset();
    if (*fields) decode(fields, value.emplace());
  } else if constexpr (Composite<T>) {
    std::apply([&]<class... Member>(
                   Member&... each) { ((decode(fields, each), fields += width<Member>), ...); },
               members(value));
  } else if (!*fields) {
    throw std::runtime_error("the database gave null for a value that is not optional");
  } else if constexpr (std::string& text = **fields; std::same_as<T, std::string>) {
    value = std::move(text);
  } else if constexpr (std::same_as<T, Binary>) {
    value = unescape(text);
  } else if constexpr (std::same_as<T, bool>) {
    value = text == "t";
  } else if constexpr (is_instance<T, std::vector>) {
    value.clear();
    for (Field& element : array_elements(text)) decode(&element, value.emplace_back());
  } else if constexpr (std::is_enum_v<T>) {
    if (!boost::describe::enum_from_string(text.c_str(), value))
      throw std::runtime_error("the database gave the unknown name " + text);
  } else {
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data(), end, value) != std::from_chars_result{end, {}})
      throw std::runtime_error("the database gave the unexpected number " + text);
  }
}

}  // namespace sixfold::server::db
