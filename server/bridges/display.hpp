#pragma once

#include <string>
#include <string_view>

#include "engine-core/chess/history.hpp"
#include "server/runtime/clock.hpp"

// How things look in a terminal.
namespace sixfold::server::bridges {

/// One line of valid UTF-8 that cannot steer a terminal: control characters and the marks that
/// reverse the direction of text become spaces. A very long one is cut.
std::string printable(std::string_view text);

/// The 64 squares from a8 to h1 as FEN letters, with '.' for an empty one.
std::string squares_of(const chess::Position& position);

/// Nine lines, with `near`'s side at the bottom.
std::string diagram(std::string_view squares, chess::Color near);

/// Such as "1:05:09" or "0:07".
std::string clock_text(Millis left);

/// Rounded up, such as "2 s".
inline std::string seconds_text(Millis time) { return std::to_string((time + 999) / 1000) + " s"; }

/// Such as "12. Nf3" or "12... Nf6".
std::string numbered(int move_number, chess::Color mover, std::string_view san);

/// The same for the last move, of which there must be one.
std::string last_move_text(const chess::History& history);

}  // namespace sixfold::server::bridges
