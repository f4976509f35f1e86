#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine-core/chess/board.hpp"

namespace sixfold::chess {

/// The fewest and the most pieces, kings included, that Syzygy has tables for.
constexpr int min_table_pieces = 3;
constexpr int max_table_pieces = 7;

/// The pieces of an ending, such as KRPvKR. One table serves both colours, so the side that the
/// table's name gives first comes first.
class Material {
 public:
  using Side = std::array<std::uint8_t, king>;  ///< A count for each `PieceType` but the king.

  Material(const Side& one, const Side& other);
  explicit Material(const Board& board);

  /// Takes only a table's name as Syzygy spells it.
  static std::optional<Material> parse(std::string_view name);

  /// Every ending of that many pieces.
  static std::vector<Material> all(int pieces);

  [[nodiscard]] const Side& side(Color color) const { return sides_[color]; }
  [[nodiscard]] int pieces() const;
  [[nodiscard]] std::string name() const;

  /// True if captures and promotions, or none, can leave `later`.
  [[nodiscard]] bool can_become(const Material& later) const;

  auto operator<=>(const Material&) const = default;

 private:
  std::array<Side, 2> sides_;
};

}  // namespace sixfold::chess
