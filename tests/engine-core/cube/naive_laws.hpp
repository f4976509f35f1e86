#pragma once

#include <string>
#include <vector>

#include "engine-core/cube/layout.hpp"

namespace sixfold::cube::test {

/// The legal actions in machine form, sorted; none if the side to move is mated and goes out.
///
/// It follows the laws word by word and tries out every move. It shares no geometry, table or
/// board with the product, so that the two can be compared.
std::vector<std::string> naive_actions(const Profile& profile, const Layout& layout,
                                       const Teams& teams);

}  // namespace sixfold::cube::test
