#pragma once

#include <cstdint>
#include <utility>

#include "engine-core/cube/geometry.hpp"
#include "engine-core/cube/piece.hpp"

namespace sixfold::cube {

/// What a side does with its turn, in 32 bits: from the lowest, 9 for the cell left, 9 for the cell
/// reached, 3 for a piece type and 3 for the kind. A layer turn keeps `8 * axis + layer` in the
/// first field and its quarters in the second.
class Action {
 public:
  enum class Kind { pass, move, promotion, restore, layer_turn };

  /// A pass.
  constexpr Action() = default;

  static constexpr Action move(Cell from, Cell to) { return {Kind::move, from, to, pawn}; }
  static constexpr Action promotion(Cell from, Cell to, PieceType type) {
    return {Kind::promotion, from, to, type};
  }
  static constexpr Action restore(PieceType type, Cell to) { return {Kind::restore, 0, to, type}; }
  static constexpr Action layer_turn(LayerTurn turn) {
    return {Kind::layer_turn, edge * std::to_underlying(turn.axis) + turn.layer, turn.quarters,
            pawn};
  }

  [[nodiscard]] constexpr Kind kind() const { return static_cast<Kind>(bits_ >> kind_shift); }
  /// True of a move, with or without a promotion.
  [[nodiscard]] constexpr bool moves_piece() const {
    return kind() == Kind::move || kind() == Kind::promotion;
  }
  [[nodiscard]] constexpr Cell from() const { return bits_ & (cell_count - 1); }
  [[nodiscard]] constexpr Cell to() const { return (bits_ >> to_shift) & (cell_count - 1); }
  /// The type promoted to or restored.
  [[nodiscard]] constexpr PieceType type() const {
    return static_cast<PieceType>((bits_ >> type_shift) & 7);
  }
  [[nodiscard]] constexpr LayerTurn turn() const {
    return {static_cast<Axis>(from() / edge), from() % edge, to()};
  }

  bool operator==(const Action&) const = default;

 private:
  static constexpr int to_shift = 9;
  static constexpr int type_shift = 18;
  static constexpr int kind_shift = 21;

  constexpr Action(Kind kind, int from, int to, PieceType type)
      : bits_(from | (to << to_shift) | (type << type_shift) |
              (std::to_underlying(kind) << kind_shift)) {}

  std::int32_t bits_ = 0;
};

}  // namespace sixfold::cube
