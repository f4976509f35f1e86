#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "engine-core/cube/setup.hpp"

namespace sixfold::training {

/// A kind of game that the network learns.
struct CubeTable {
  std::string_view profile;
  std::string_view sides;
  int share;  ///< Of the games, in percent. Short games need more for as many positions.

  /// With the profile's goal and round limit.
  [[nodiscard]] cube::Lineup lineup() const {
    const auto& all = cube::find_profile(profile)->lineups;
    return *std::ranges::find(all, sides, &cube::Lineup::text);
  }

  [[nodiscard]] cube::Position start(const cube::Lineup& lineup) const {
    const auto laws = cube::find_profile(profile);
    return cube::set_up(laws, cube::start_layout(*laws, lineup.sides), lineup).value();
  }
};

constexpr std::array<CubeTable, 12> cube_tables = {{{"classic", "123456", 14},
                                                    {"classic", "12345", 2},
                                                    {"classic", "1245", 2},
                                                    {"classic", "135", 4},
                                                    {"classic", "14", 22},
                                                    {"classic", "14v25v36", 4},
                                                    {"classic", "135v246", 4},
                                                    {"asgard", "123456", 19},
                                                    {"rubik", "123456", 19},
                                                    {"hodge", "12", 8},
                                                    {"asgard/1", "123456", 1},
                                                    {"rubik/1", "123456", 1}}};

/// The index of the table that has this percentile of the games.
constexpr std::size_t cube_table_at(int percentile) {
  std::size_t index = 0;
  while ((percentile -= cube_tables.at(index).share) >= 0) ++index;
  return index;
}
static_assert(cube_table_at(99) == cube_tables.size() - 1);

}  // namespace sixfold::training
