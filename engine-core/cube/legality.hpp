#pragma once

#include <optional>
#include <string>

#include "engine-core/cube/position.hpp"

namespace sixfold::cube {

/// Why the laws forbid an action in a game that is not over; nothing if it is legal.
std::optional<std::string> objection(const Position& position, Action action);

}  // namespace sixfold::cube
