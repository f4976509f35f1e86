#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "engine-core/chess/position.hpp"

namespace sixfold::chess {

constexpr std::size_t max_move_bytes = 64;

/// Castling is e1g1 in standard chess, and the king taking its own rook in Chess960.
std::string to_uci(Move move, Variant variant);

/// The SAN of a legal move, with + or #. `Move::null()` is "--".
std::string to_san(const Position& position, Move move);

/// The legal move that the text names, or why there is none. It takes UCI, SAN and long algebraic
/// notation, and their usual departures: 0-0, a8Q, needless disambiguation, figurines, wrong or
/// missing marks of capture and check, and annotations such as !? at the end.
Result<Move> parse_move(const Position& position, std::string_view text);

}  // namespace sixfold::chess
