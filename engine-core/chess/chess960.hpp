#pragma once

#include <string>
#include <string_view>

#include "engine-core/chess/types.hpp"

namespace sixfold::chess {

constexpr int chess960_start_count = 960;

/// The FEN of a start position by Scharnagl's number, 0 to 959. The standard array is 518.
std::string chess960_start(int number);

/// The game that a FEN belongs to, where nothing else says. It is Chess960 if it has castling
/// rights that only Chess960 allows, unless they can only be a KQkq that was left standing after
/// king or rook moved.
Variant implied_variant(std::string_view fen);

}  // namespace sixfold::chess
