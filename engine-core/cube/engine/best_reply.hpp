#pragma once

#include "engine-core/cube/engine/thought.hpp"

namespace sixfold::cube {

/// Alpha-beta in which, between two turns of the searching side, only the rival with the most
/// harmful reply moves. With two sides it is plain alpha-beta. It is selective: the less depth is
/// left, the fewer actions it tries, in the order of their estimates.
void search_best_reply(Thought& thought);

}  // namespace sixfold::cube
