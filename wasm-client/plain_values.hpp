#pragma once

#include <string>
#include <vector>

#include <emscripten/bind.h>
#include <emscripten/val.h>

// Makes lists and piece letters cross into JavaScript as arrays and strings. Embind would otherwise
// hand out objects that the caller has to delete, and character codes.
namespace sixfold::wasm {

/// A piece type as a string of one letter.
struct Letter {
  char letter = 0;
};

template <class T>
emscripten::val to_js(const std::vector<T>& list) {
  return emscripten::val::array(list.begin(), list.end());
}

inline emscripten::val to_js(Letter type) { return emscripten::val(std::string(1, type.letter)); }

/// These values only ever leave the module, but embind wants a way in for every field.
template <class T>
struct Outbound {
  using Wire = emscripten::internal::BindingType<emscripten::val>;
  using WireType = Wire::WireType;

  // NOLINTBEGIN(readability-identifier-naming): embind chooses these names.
  static WireType toWireType(const T& value, emscripten::internal::rvp::default_tag tag) {
    return Wire::toWireType(to_js(value), tag);
  }
  static T fromWireType(WireType /*unused*/) { return {}; }
  // NOLINTEND(readability-identifier-naming)
};

}  // namespace sixfold::wasm

namespace emscripten::internal {

template <class T>
struct BindingType<std::vector<T>> : sixfold::wasm::Outbound<std::vector<T>> {};

template <>
struct BindingType<sixfold::wasm::Letter> : sixfold::wasm::Outbound<sixfold::wasm::Letter> {};

}  // namespace emscripten::internal
