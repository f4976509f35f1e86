#pragma once

#include <string>

#include "engine-core/base/error.hpp"

namespace sixfold::chess {

/// Loads a shared library, for good, with global variables that no earlier user of it shares.
/// Calls must not overlap.
Result<void*> load_unshared(const std::string& name);

/// Null if the library has no such symbol.
void* find_symbol(void* library, const char* name);

}  // namespace sixfold::chess
