#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine-core/chess/position.hpp"

namespace sixfold::chess {

/// What ends a game at once. Where several hold, the earliest here counts.
enum class Ending { checkmate, stalemate, insufficient_material, fivefold, seventy_five_move };

/// A draw that a player may claim.
enum class Claim { threefold, fifty_move };

/// Plies without a capture or pawn move after which a draw may be claimed.
constexpr int fifty_move_plies = 100;

/// And after which the game is drawn without a claim.
constexpr int seventy_five_move_plies = 150;

/// The positions of a game so far, which the draw rules need.
class History {
 public:
  explicit History(const Position& start) : positions_{start} {}

  [[nodiscard]] const Position& current() const { return positions_.back(); }

  /// `moves()[i]` leads from `positions()[i]` to `positions()[i + 1]`.
  [[nodiscard]] std::span<const Position> positions() const { return positions_; }
  [[nodiscard]] std::span<const Move> moves() const { return moves_; }

  /// The move must be legal.
  void play(Move move);

  /// There must be a move to take back.
  void undo();

  [[nodiscard]] std::optional<Ending> ending() const;
  [[nodiscard]] std::optional<Claim> claim() const;

 private:
  [[nodiscard]] int occurrences() const;

  std::vector<Position> positions_;
  std::vector<Move> moves_;
};

}  // namespace sixfold::chess
