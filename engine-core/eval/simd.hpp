#pragma once

#include <string_view>

namespace sixfold::eval {

/// The instructions that the networks run on here, such as "AVX2" or "WASM"; "scalar" in a build
/// without Highway.
std::string_view simd_name();

}  // namespace sixfold::eval
