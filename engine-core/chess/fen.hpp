#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "engine-core/chess/position.hpp"

namespace sixfold::chess {

constexpr std::string_view start_fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

constexpr std::size_t max_fen_bytes = 1024;

/// Reads FEN, X-FEN or Shredder-FEN. Fields left out at the end are taken from "w - - 0 1", and
/// rights that cannot be used are dropped. A refusal lists every problem.
Result<Position> parse_fen(std::string_view text, Variant variant = Variant::standard);

/// Reads as far as the syntax: the set-up may have `problems`, and rights that cannot be used.
Result<Setup> parse_setup(std::string_view text, Variant variant = Variant::standard);

enum class CastlingStyle {
  x_fen,     ///< KQkq, and a file letter only for a rook that is not the outermost.
  shredder,  ///< Always the rook's file, such as HAha.
};

/// Names the en passant square only when the capture is legal.
std::string to_fen(const Position& position, CastlingStyle style = CastlingStyle::x_fen);

/// The set-up may have `problems`, but must hold no more than its `usable_rights`.
std::string to_fen(const Setup& setup, CastlingStyle style = CastlingStyle::x_fen);

}  // namespace sixfold::chess
