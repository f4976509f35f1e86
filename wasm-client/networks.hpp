#pragma once

#include <string>

#include "engine-core/base/error.hpp"
#include "engine-core/game/rules.hpp"

// Each game's network is megabytes, so the module holds neither: the page hands one over once a
// search needs it.
namespace sixfold::wasm {

[[nodiscard]] bool has_network(game::Family family);

/// Takes the bytes of a network file as the built-in network, unless it has one already.
Result<void> load_network(game::Family family, std::string bytes);

}  // namespace sixfold::wasm
