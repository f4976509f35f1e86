#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "engine-core/game/diagram/diagram.hpp"
#include "tests/engine-core/game/games.hpp"

// Shorthand for tests of diagrams.
namespace sixfold::diagram::test {

using game::test::rules;

inline std::unique_ptr<Diagram> drawn(std::string_view key, const std::string& position = "") {
  return read_diagram({.rules = rules(key), .position = position}).value();
}

/// Of "e4", or "e43" in the cube.
inline int at(std::string_view name) {
  return name[0] - 'a' + 8 * (name[1] - '1') + (name.size() > 2 ? 64 * (name[2] - '1') : 0);
}

/// Of names with spaces between them.
inline Cells cells(std::string_view names) {
  Cells all;
  for (const auto name : words(names)) all.push_back(at(name));
  return all;
}

}  // namespace sixfold::diagram::test
