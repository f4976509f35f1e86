#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "engine-core/cube/geometry.hpp"
#include "engine-core/cube/problems.hpp"
#include "engine-core/cube/profile.hpp"
#include "engine-core/cube/standing.hpp"

namespace sixfold::cube {

/// The longest position text that is read, in bytes.
constexpr std::size_t max_position_text = 4096;

struct Stack {
  Cell cell = 0;
  std::vector<Piece> pieces;  ///< From the bottom up.

  bool operator==(const Stack&) const = default;
};

/// A position as plain data, which may break the laws. `set_up` makes a `Position` of it.
struct Layout {
  std::vector<Stack> stacks;
  std::vector<Piece> reserves;
  Standing standing;

  bool operator==(const Layout&) const = default;
};

/// The armies that these sides command, on their home slots.
Layout start_layout(const Profile& profile, SideSet sides);

/// Reads position text. What it cannot read, it leaves out and adds to `problems`.
Layout parse_layout(std::string_view text, Problems& problems);

/// The position text, with stacks and reserves in the layout's order.
std::string layout_text(const Layout& layout, const Profile& profile);

}  // namespace sixfold::cube
