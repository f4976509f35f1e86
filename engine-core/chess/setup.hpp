#pragma once

#include <string>
#include <vector>

#include "engine-core/chess/board.hpp"

namespace sixfold::chess {

/// Both move counters stop here, so that any position that play reaches reads back from its FEN.
constexpr int max_counter = 1'000'000;

/// A position as someone describes it, unchecked. `Position::from` makes it playable.
struct Setup {
  Board board;
  Color turn = white;
  Variant variant = Variant::standard;
  int halfmove_clock = 0;  ///< Plies since the last capture or pawn move.
  int move_number = 1;

  bool operator==(const Setup&) const = default;
};

/// Every reason why a game cannot go on from this set-up.
std::vector<std::string> problems(const Setup& setup);

/// Those of `setup.board.rights` that can be used, now or later. Files often claim castling without
/// a rook at home, or an en passant square where nothing can capture, so these are no `problems`.
Bitboard usable_rights(const Setup& setup);

}  // namespace sixfold::chess
