#pragma once

#include <span>
#include <vector>

#include "engine-core/cube/engine/evaluator.hpp"
#include "engine-core/cube/engine/options.hpp"

namespace sixfold::cube {

/// The children that a player of this method will consider: all of them, unless it follows a
/// baseline strategy. There is always one.
std::vector<Child> allowed_children(Method method, const Position& position,
                                    std::span<const Child> children);

}  // namespace sixfold::cube
