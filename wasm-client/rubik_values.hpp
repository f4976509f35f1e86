#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include "engine-core/base/error.hpp"
#include "engine-core/rubik/cube.hpp"
#include "engine-core/rubik/stage.hpp"
#include "engine-core/rubik/turns.hpp"

// Cubes, moves and stages cross as plain data, which needs no freeing and can be sent to a worker.
// A move is one opaque number.
namespace sixfold::wasm {

using emscripten::val;

constexpr const char* cube_type = "{size: number, stickers: Uint8Array}";
constexpr const char* stages_type = "{name: string, moves: Uint32Array}[]";

/// A typed array of `Element` with a copy of the items' bytes.
template <class Element, class Item>
val typed_array(std::span<const Item> items) {
  static_assert(sizeof(Element) == sizeof(Item));
  const auto* first = reinterpret_cast<const Element*>(items.data());
  return val(emscripten::typed_memory_view(items.size(), first)).call<val>("slice");
}

template <class Element, class Item>
std::vector<Item> items_of(const val& array) {
  static_assert(sizeof(Element) == sizeof(Item));
  std::vector<Item> items(array["length"].as<std::size_t>());
  auto* first = reinterpret_cast<Element*>(items.data());
  val(emscripten::typed_memory_view(items.size(), first)).call<void>("set", array);
  return items;
}

inline val js_error(std::string_view code, const std::string& message) {
  val error = val::global("Error").new_(message);
  error.set("name", std::string(code));
  return error;
}

/// How a type crosses: `out` to JavaScript, and `in` from it if it is ever an argument.
template <class T>
struct Plain;

template <class T>
struct PlainBinding {
  using Wire = emscripten::internal::BindingType<val>;
  using WireType = Wire::WireType;

  // NOLINTBEGIN(readability-identifier-naming): embind chooses these names.
  static WireType toWireType(const T& value, emscripten::internal::rvp::default_tag tag) {
    return Wire::toWireType(Plain<T>::out(value), tag);
  }
  static T fromWireType(WireType wire) { return Plain<T>::in(Wire::fromWireType(wire)); }
  // NOLINTEND(readability-identifier-naming)
};

using Stages = std::vector<rubik::Stage>;

/// The studio has only `standard_turns`, so that a move is one step, one key and one word of a
/// link.
inline Stages in_standard_turns(int size, Stages stages) {
  for (rubik::Stage& stage : stages) stage.moves = standard_turns(size, stage.moves);
  return stages;
}

}  // namespace sixfold::wasm

namespace emscripten::internal {

template <>
struct BindingType<sixfold::rubik::Cube> : sixfold::wasm::PlainBinding<sixfold::rubik::Cube> {};

template <class T>
struct BindingType<std::vector<T>> : sixfold::wasm::PlainBinding<std::vector<T>> {};

template <class T>
struct BindingType<sixfold::Result<T>> : sixfold::wasm::PlainBinding<sixfold::Result<T>> {};

}  // namespace emscripten::internal

namespace sixfold::wasm {

template <class T>
struct Plain<std::vector<T>> {
  static val out(const std::vector<T>& list) {
    val array = val::array();
    for (const T& item : list) array.call<void>("push", Plain<T>::out(item));
    return array;
  }

  static std::vector<T> in(const val& array) {
    std::vector<T> list;
    for (const val& item : emscripten::vecFromJSArray<val>(array)) {
      list.push_back(Plain<T>::in(item));
    }
    return list;
  }
};

/// A refusal is returned as an Error, as in setup.hpp.
template <class T>
struct Plain<Result<T>> {
  static val out(const Result<T>& result) {
    return result ? val(*result) : js_error(name(result.error().code), result.error().message);
  }
};

template <>
struct Plain<rubik::Moves> {
  static val out(const rubik::Moves& moves) { return typed_array<std::uint32_t>(std::span(moves)); }
  static rubik::Moves in(const val& array) { return items_of<std::uint32_t, rubik::Move>(array); }
};

template <>
struct Plain<rubik::Stage> {
  static val out(const rubik::Stage& stage) {
    val object = val::object();
    object.set("name", stage.name);
    object.set("moves", stage.moves);
    return object;
  }

  static rubik::Stage in(const val& object) {
    return {object["name"].as<std::string>(), Plain<rubik::Moves>::in(object["moves"])};
  }
};

template <>
struct Plain<rubik::Cube> {
  static val out(const rubik::Cube& cube) {
    val object = val::object();
    object.set("size", cube.size());
    object.set("stickers", typed_array<std::uint8_t>(cube.stickers()));
    return object;
  }

  static rubik::Cube in(const val& object) {
    rubik::Cube cube(object["size"].as<int>());
    auto colours = items_of<std::uint8_t, rubik::Face>(object["stickers"]);
    colours.resize(cube.stickers().size());
    for (int sticker = 0; const rubik::Face colour : colours) cube.paint(sticker++, colour);
    return cube;
  }
};

}  // namespace sixfold::wasm
