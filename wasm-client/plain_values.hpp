#pragma once

#include <string>
#include <vector>

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include "sixfold/game/view.hpp"

// Makes lists, piece letters and action kinds cross into JavaScript as arrays and strings. Embind
// would otherwise hand out objects that the caller has to delete, and character codes.
namespace sixfold::wasm {

/// A piece type as a string of one letter, or of none for 0.
struct Letter {
  char letter = 0;
};

template <class T>
emscripten::val to_js(const std::vector<T>& list) {
  return emscripten::val::array(list.begin(), list.end());
}

inline emscripten::val to_js(Letter type) {
  return emscripten::val(std::string(type.letter == 0 ? 0 : 1, type.letter));
}

inline emscripten::val to_js(game::ActionKind kind) {
  switch (kind) {
    case game::ActionKind::move:
      return emscripten::val("move");
    case game::ActionKind::restore:
      return emscripten::val("restore");
    case game::ActionKind::layer_turn:
      return emscripten::val("layer-turn");
    case game::ActionKind::pass:
      break;
  }
  return emscripten::val("pass");
}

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

template <>
struct BindingType<sixfold::game::ActionKind> : sixfold::wasm::Outbound<sixfold::game::ActionKind> {
};

}  // namespace emscripten::internal
