#include "engine-core/chess/tablebases/material.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace sixfold::chess {
namespace {

using Side = Material::Side;

int size_of(const Side& side) { return std::accumulate(side.begin(), side.end(), 0); }

auto precedence(const Side& side) {
  return std::tuple{size_of(side), side[queen], side[rook], side[bishop], side[knight]};
}

Side side_on(const Board& board, Color color) {
  Side side{};
  for (const PieceType type : {pawn, knight, bishop, rook, queen}) {
    side[type] = static_cast<std::uint8_t>(count(board.pieces(color, type)));
  }
  return side;
}

std::string letters_of(const Side& side) {
  std::string letters = "K";
  for (const PieceType type : {queen, rook, bishop, knight, pawn}) {
    letters.append(side[type], piece_letters[type]);
  }
  return letters;
}

/// Adds every side that has `more` pieces beyond `side`, none of them below `lowest`.
void add_sides(Side side, int more, std::size_t lowest, std::vector<Side>& sides) {
  if (more == 0) sides.push_back(side);
  for (std::size_t type = lowest; more > 0 && type < side.size(); ++type) {
    ++side[type];
    add_sides(side, more - 1, type, sides);
    --side[type];
  }
}

bool side_can_become(const Side& now, const Side& later) {
  int pawns_needed = later[pawn];
  for (const PieceType type : {knight, bishop, rook, queen}) {
    pawns_needed += std::max(0, later[type] - now[type]);
  }
  return pawns_needed <= now[pawn];
}

}  // namespace

Material::Material(const Side& one, const Side& other) : sides_{one, other} {
  if (precedence(one) < precedence(other)) std::swap(sides_[white], sides_[black]);
}

Material::Material(const Board& board) : Material(side_on(board, white), side_on(board, black)) {}

std::optional<Material> Material::parse(std::string_view name) {
  std::array<Side, 2> sides{};
  Color color = white;
  for (const char letter : name) {
    if (letter == 'v') color = black;
    const auto type = piece_type_of(letter);
    if (type && *type != king) ++sides[color][*type];
  }
  const Material material(sides[white], sides[black]);
  const bool fits = material.pieces() >= min_table_pieces && material.pieces() <= max_table_pieces;
  if (!fits || material.name() != name) return std::nullopt;
  return material;
}

std::vector<Material> Material::all(int pieces) {
  std::vector<Material> endings;
  for (int fewer = 0; 2 * fewer <= pieces - 2; ++fewer) {
    std::vector<Side> strong;
    std::vector<Side> weak;
    add_sides({}, pieces - 2 - fewer, pawn, strong);
    add_sides({}, fewer, pawn, weak);
    for (const Side& one : strong) {
      for (const Side& other : weak) {
        if (precedence(one) >= precedence(other)) endings.emplace_back(one, other);
      }
    }
  }
  return endings;
}

int Material::pieces() const { return 2 + size_of(side(white)) + size_of(side(black)); }

std::string Material::name() const {
  return letters_of(side(white)) + "v" + letters_of(side(black));
}

bool Material::can_become(const Material& later) const {
  return std::ranges::any_of(std::array{white, black}, [&](Color color) {
    return side_can_become(side(white), later.side(color)) &&
           side_can_become(side(black), later.side(opponent(color)));
  });
}

}  // namespace sixfold::chess
