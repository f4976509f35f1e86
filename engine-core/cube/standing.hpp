#pragma once

#include <cstdint>

#include "sixfold/cube/side.hpp"

namespace sixfold::cube {

/// Why a game is over, if it is.
enum class Ending : std::uint8_t { none, last_standing, assembly, round_limit, agreement };

/// All of a position but its pieces.
struct Standing {
  Side turn = 1;
  int round = 1;
  SideSet in_play;
  PerSide<int> points;
  PerSide<std::uint8_t> fall;  ///< 1 for the first side eliminated, and so on; else 0.
  PerSide<std::uint8_t> layer_turns;
  Ending ending = Ending::none;

  /// Takes a side out of play, as the latest to fall.
  void eliminate(Side side);

  /// The places as they stand; 0 for a side that is neither in play nor eliminated.
  [[nodiscard]] PerSide<int> places() const;

  /// Of what the position text shows, which leaves out the ending.
  [[nodiscard]] std::uint64_t hash() const;

  bool operator==(const Standing&) const = default;
};

}  // namespace sixfold::cube
