#pragma once

#include <span>

#include <emscripten/val.h>

#include "engine-core/game/view.hpp"

namespace sixfold::wasm {

/// The TypeScript type of each element of an `action_list`.
constexpr const char* action_type =
    "{action: string, kind: 'move' | 'restore' | 'layer-turn' | 'pass', "
    "arrows: {from: number, to: number}[], piece: string, capture: boolean}";

/// The actions as an array of plain objects. A position has hundreds, so each is made whole:
/// embind would make several calls for every field, and take most of a millisecond.
emscripten::val action_list(std::span<const game::ActionView> actions);

}  // namespace sixfold::wasm
