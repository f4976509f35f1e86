#pragma once

#include <emscripten/val.h>

// The values that several of the rules module's bindings take or give. bindings.cpp registers them.
namespace sixfold::wasm {

EMSCRIPTEN_DECLARE_VAL_TYPE(Setup)
EMSCRIPTEN_DECLARE_VAL_TYPE(GameOrError)

}  // namespace sixfold::wasm
