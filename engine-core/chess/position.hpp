#pragma once

#include <cstdint>

#include "engine-core/base/error.hpp"
#include "engine-core/chess/setup.hpp"

namespace sixfold::chess {

/// A set-up that has passed validation, or that legal moves have led to. It holds only the rights
/// that can be used, so two positions are the same for the draw rules if their boards and turns
/// are.
class Position {
 public:
  /// Refuses with every one of the set-up's `problems`.
  static Result<Position> from(const Setup& setup);

  [[nodiscard]] const Setup& setup() const { return setup_; }
  [[nodiscard]] const Board& board() const { return setup_.board; }
  [[nodiscard]] Color turn() const { return setup_.turn; }
  [[nodiscard]] Variant variant() const { return setup_.variant; }
  [[nodiscard]] int halfmove_clock() const { return setup_.halfmove_clock; }
  [[nodiscard]] int move_number() const { return setup_.move_number; }

  /// A Zobrist hash of board and turn, the same on every machine.
  [[nodiscard]] std::uint64_t hash() const { return hash_; }

  /// The hash after a move: exact for a normal one that changes no rights, and enough for a
  /// prefetch.
  [[nodiscard]] std::uint64_t likely_hash_after(Move move, PieceType moving) const;

  [[nodiscard]] bool in_check() const { return board().checkers(turn()) != 0; }

  [[nodiscard]] bool is_capture(Move move) const {
    return move.kind() == Move::en_passant || contains(board().sides[opponent(turn())], move.to());
  }

  /// False if the material is such that no series of legal moves lets this side give mate.
  [[nodiscard]] bool has_mating_material(Color color) const;

  /// The position after a legal move, or after `Move::null()` when not in check.
  [[nodiscard]] Position after(Move move) const;

  bool operator==(const Position&) const = default;

 private:
  explicit Position(const Setup& setup);

  Setup setup_;
  std::uint64_t hash_ = 0;
};

}  // namespace sixfold::chess
