#include "engine-core/chess/openings/polyglot.hpp"

#include "engine-core/chess/openings/polyglot_keys.hpp"

namespace sixfold::chess {
namespace {

constexpr std::size_t first_castling_key = 768;
constexpr std::size_t first_en_passant_key = 772;
constexpr std::size_t white_to_move_key = 780;

std::uint64_t big_endian(std::string_view data) {
  std::uint64_t value = 0;
  for (const char byte : data) value = value << 8 | static_cast<unsigned char>(byte);
  return value;
}

void append_big_endian(std::string& data, std::uint64_t value, int bytes) {
  while (bytes-- > 0) data += static_cast<char>(value >> (8 * bytes));
}

std::uint64_t en_passant_key(Square square) {
  return polyglot_keys[first_en_passant_key + file_of(square)];
}

}  // namespace

PolyglotEntry PolyglotEntry::read(std::string_view data) {
  return {.key = big_endian(data.substr(0, 8)),
          .move = static_cast<std::uint16_t>(big_endian(data.substr(8, 2))),
          .weight = static_cast<std::uint16_t>(big_endian(data.substr(10, 2)))};
}

void PolyglotEntry::append_to(std::string& data) const {
  append_big_endian(data, key, 8);
  append_big_endian(data, move, 2);
  append_big_endian(data, weight, 2);
  append_big_endian(data, 0, 4);
}

std::uint64_t polyglot_key(const Position& position) {
  const Board& board = position.board();
  std::uint64_t key = position.turn() == white ? polyglot_keys[white_to_move_key] : 0;
  for (const Color color : {white, black}) {
    for (const Square square : Squares(board.sides[color])) {
      const std::size_t kind = 2 * board.type_at(square) + (color == white ? 1 : 0);
      key ^= polyglot_keys[square_count * kind + square];
    }
    for (const Square rook_square : Squares(board.castling_rooks(color))) {
      const std::size_t wing = rook_square > board.king_square(color) ? 0 : 1;
      key ^= polyglot_keys[first_castling_key + 2 * std::size_t{color} + wing];
    }
  }
  for (const Square square : Squares(board.en_passant())) key ^= en_passant_key(square);
  return key;
}

std::vector<std::uint64_t> polyglot_keys_with_illegal_en_passant(const Position& position) {
  const Board& board = position.board();
  if (position.halfmove_clock() != 0 || board.en_passant() != 0) return {};
  const Color us = position.turn();
  const Bitboard empty = ~board.occupied();
  const Bitboard passed = rank_squares(relative_rank(us, 5)) & empty & shift(empty, -forward(us)) &
                          shift(board.pieces(opponent(us), pawn), forward(us)) &
                          pawn_attacks(us, board.pieces(us, pawn));
  std::vector<std::uint64_t> keys;
  for (const Square square : Squares(passed)) {
    Setup setup = position.setup();
    setup.board.rights |= bit(square);
    if (contains(usable_rights(setup), square)) continue;
    keys.push_back(polyglot_key(position) ^ en_passant_key(square));
  }
  return keys;
}

std::uint16_t polyglot_move(Move move) {
  const unsigned promotion = move.kind() == Move::promotion ? move.promoted() - pawn : 0;
  return static_cast<std::uint16_t>(move.to() | move.from() << 6 | promotion << 12);
}

}  // namespace sixfold::chess
