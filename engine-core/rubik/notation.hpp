#pragma once

#include <cstddef>
#include <expected>
#include <span>
#include <string>
#include <string_view>

#include "engine-core/rubik/move.hpp"

// Moves as text; docs/players/rubik.md gives the grammar.
namespace sixfold::rubik {

inline constexpr std::size_t max_formula_moves = 1'000'000;
inline constexpr int max_formula_depth = 100;

/// What `r` means from the 4x4 up: `2R`, as in tutorials, or `Rw`, as in SiGN.
enum class Lowercase { slice, wide };

struct Formula {
  Moves moves;
  /// True if the other `Lowercase` gives other moves, so that the reading should be shown.
  bool depends_on_lowercase = false;
};

struct NotationError {
  std::size_t offset;   ///< Of the fault, in bytes.
  std::size_t length;   ///< In bytes.
  std::string message;  ///< Gives the line and column too.
};

/// Reads standard and coordinate notation, mixed freely, and expands the groups.
std::expected<Formula, NotationError> parse_moves(int size, std::string_view text,
                                                  Lowercase lowercase = Lowercase::slice);

enum class Notation { standard, coordinate };

/// Reads back alike under either `Lowercase`. Standard notation writes a block of inner layers as
/// two turns (`4Rw R'`), and coordinate notation writes each layer of a block.
std::string move_text(int size, Move move, Notation notation = Notation::standard);

/// With one space between moves.
std::string moves_text(int size, std::span<const Move> moves,
                       Notation notation = Notation::standard);

}  // namespace sixfold::rubik
