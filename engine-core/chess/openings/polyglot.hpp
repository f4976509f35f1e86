#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine-core/chess/position.hpp"

// The Polyglot book format: a row of entries, sorted by key, with no header.
namespace sixfold::chess {

/// On disk the three fields are big-endian, and four unused bytes follow.
struct PolyglotEntry {
  static constexpr std::size_t bytes = 16;

  std::uint64_t key;
  std::uint16_t move;  ///< Bits 0-5 the target, 6-11 the origin, 12-14 a promotion (1-4: NBRQ).
  std::uint16_t weight;

  /// From the first `bytes` of `data`.
  static PolyglotEntry read(std::string_view data);
  void append_to(std::string& data) const;
};

std::uint64_t polyglot_key(const Position& position);

/// The format counts an en passant square whenever a pawn attacks it, and a `Position` only if the
/// capture is legal. These are the keys with each square that the position may have so forgotten.
std::vector<std::uint64_t> polyglot_keys_with_illegal_en_passant(const Position& position);

/// Castling is the king taking its own rook.
std::uint16_t polyglot_move(Move move);

}  // namespace sixfold::chess
