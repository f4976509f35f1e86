#include "engine-core/cube/board.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <utility>

#include "engine-core/base/split_mix.hpp"

namespace sixfold::cube {
namespace {

using LineBytes = std::array<std::uint8_t, sizeof(std::uint64_t)>;

constexpr auto occupies_only = std::bit_cast<std::uint64_t>(LineBytes{1});
constexpr std::uint64_t all_places = 0xFF;
constexpr std::uint64_t every_byte = 0x0101'0101'0101'0101;

std::uint64_t footprint(Mechanisms mechanisms, const Teams& teams, Piece piece) {
  LineBytes bytes = {1};
  for (const Side side : all_sides) {
    const bool friendly = teams.together(side, piece.side());
    bytes[side] = friendly || (piece.type() == king && mechanisms.has_check()) ? 1 : 0;
  }
  return std::bit_cast<std::uint64_t>(bytes);
}

/// A Zobrist key, computed since stacks of any height would make a table of them huge.
/// `height` is the number of pieces beneath; in the reserve, of like pieces there before it.
std::uint64_t key(Cell cell, Piece piece, std::size_t height) {
  return split_mix((height << 16) | ((cell + 1) << 6) | piece.code());
}

}  // namespace

Board::Board(Mechanisms mechanisms, Teams teams)
    : mechanisms_(mechanisms),
      teams_(mechanisms.linked_armies ? Teams{{1, 3, 5}, {2, 4, 6}} : teams) {
  kings_.values.fill(no_cell);
  for (int line = 0; line < line_count; ++line) {
    // Every byte starts as the places on the board, and then byte 0 is inverted.
    lines_[line] =
        ((tables_->walls(line) ^ all_places) * every_byte) ^ (all_places * occupies_only);
  }
  for (const Side side : all_sides) {
    for (const PieceType type : all_piece_types) {
      const Piece piece(side, type);
      footprints_[piece.code()] = footprint(mechanisms, teams_, piece);
    }
  }
}

bool Board::holds(Cell cell, Piece piece) const {
  return tops_[cell] == piece || std::ranges::count(buried(cell), piece) > 0;
}

CellSet Board::attackers(Cell cell) const {
  CellSet found;
  const auto& leaps = tables_->leaps(Piece(1, knight), cell);
  for (int rise = -Tables::leap_height; rise <= Tables::leap_height; ++rise) {
    const int z = level_of(cell) + rise;
    if (z < 0 || z >= edge) continue;
    found.levels[z] = leaps[Tables::leap_height + rise] & types_[knight].levels[z];
  }
  // Any other attacker is the first piece along one of the cell's lines.
#pragma GCC unroll 13
  for (int heading = 0; heading < heading_count; ++heading) {
    const int place = place_on(heading, cell);
    const LineBits pieces =
        line_bytes(cell, heading)[0] & ~tables_->walls(tables_->line(cell, heading));
    for_each_bit(tables_->slide(place, pieces) & pieces, [&](int other) {
      const Cell from = cell + (other - place) * heading_steps[heading];
      if (aims_at(from, cell)) found.insert(from);
    });
  }
  return found;
}

void Board::put(Cell cell, Piece piece) { record(cell, piece, true); }

Piece Board::take(Cell cell) {
  const Piece piece = tops_[cell];
  record(cell, piece, false);
  return piece;
}

void Board::put_in_reserve(Piece piece) { record(no_cell, piece, true); }

void Board::take_from_reserve(Piece piece) { record(no_cell, piece, false); }

void Board::rewind(std::size_t mark) {
  while (journal_.size() > mark) {
    const Change change = journal_.back();
    journal_.pop_back();
    change.added ? remove(change.cell, change.piece) : add(change.cell, change.piece);
  }
}

inline void Board::record(Cell cell, Piece piece, bool added) {
  assert(piece);
  journal_.push_back({static_cast<std::int16_t>(cell), piece, added});
  added ? add(cell, piece) : remove(cell, piece);
}

inline void Board::add(Cell cell, Piece piece) {
  if (cell == no_cell || tops_[cell]) [[unlikely]] {
    add_to_pile(cell, piece);
  } else {
    tops_[cell] = piece;
    flip_top(cell, piece, key(cell, piece, 0));
  }
}

inline void Board::remove(Cell cell, Piece piece) {
  if (cell == no_cell || (stacks(cell) && !buried(cell).empty())) [[unlikely]] {
    remove_from_pile(cell, piece);
  } else {
    tops_[cell] = {};
    flip_top(cell, piece, key(cell, piece, 0));
  }
}

/// A pile is a stack or the reserve. These two are kept apart so that the common path stays short.
[[gnu::noinline]] void Board::add_to_pile(Cell cell, Piece piece) {
  if (cell == no_cell) {
    hash_ ^= key(cell, piece, reserves_[piece.code()]++);
    return;
  }
  assert(stacks(cell));
  auto& beneath = buried_[core_index(cell)];
  beneath.push_back(std::exchange(tops_[cell], piece));
  flip_top(cell, beneath.back(), 0);
  flip_top(cell, piece, key(cell, piece, beneath.size()));
}

[[gnu::noinline]] void Board::remove_from_pile(Cell cell, Piece piece) {
  if (cell == no_cell) {
    hash_ ^= key(cell, piece, --reserves_[piece.code()]);
    return;
  }
  auto& beneath = buried_[core_index(cell)];
  flip_top(cell, piece, key(cell, piece, beneath.size()));
  tops_[cell] = beneath.back();
  beneath.pop_back();
  flip_top(cell, tops_[cell], 0);
}

/// Shows a piece in the sets and lines, or hides it if it is shown.
[[gnu::noinline]] void Board::flip_top(Cell cell, Piece piece, std::uint64_t hash_change) {
  hash_ ^= hash_change;
  occupied_.flip(cell);
  armies_[piece.side()].flip(cell);
  friends_[teams_.of(piece.side())].flip(cell);
  types_[piece.type()].flip(cell);
  if (piece.type() == king) kings_[piece.side()] = occupied_.contains(cell) ? cell : no_cell;

  const std::uint64_t shown = stacks(cell) ? occupies_only : footprints_[piece.code()];
#pragma GCC unroll 13
  for (int heading = 0; heading < heading_count; ++heading) {
    lines_[tables_->line(cell, heading)] ^= shown << place_on(heading, cell);
  }
}

}  // namespace sixfold::cube
