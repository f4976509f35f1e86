#pragma once

#include "engine-core/rubik/big/skeleton.hpp"

namespace sixfold::rubik::big {

/// The goal of pairing the wings of a 4x4 with each other, or those of a 5x5 with its middle edges,
/// by macros that keep the centres solved. Built on first use.
const Goal& pairing_goal(int size);

}  // namespace sixfold::rubik::big
