#include "engine-core/training/chess_sample.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "engine-core/eval/chess_network.hpp"

namespace sixfold::training {
namespace {

constexpr std::size_t pieces_at = 8;
constexpr std::size_t score_at = 24;
constexpr int types = 6;

using Kinds = decltype(SamplePieces::kinds);

chess::Bitboard occupied_of(const ChessSample& sample) {
  chess::Bitboard occupied = 0;
  std::memcpy(&occupied, sample.data(), sizeof occupied);
  return occupied;
}

Kinds kinds_of(const ChessSample& sample) {
  Kinds kinds;
  for (std::size_t i = 0; i < kinds.size() / 2; ++i) {
    kinds[2 * i] = sample[pieces_at + i] & 15;
    kinds[2 * i + 1] = sample[pieces_at + i] >> 4;
  }
  return kinds;
}

/// Of a kind that is there once. A sum has no branch to mispredict.
int index_of(const Kinds& kinds, int kind) {
  std::uint8_t index = 0;
  for (std::uint8_t i = 0; i < 32; ++i) index += kinds[i] == kind ? i : 0;
  return index;
}

}  // namespace

ChessSample pack(const chess::Position& position, int score) {
  const chess::Board& board = position.board();
  const bool turned = position.turn() == chess::black;
  const chess::Bitboard occupied = turned ? std::byteswap(board.occupied()) : board.occupied();

  ChessSample sample{};
  std::memcpy(sample.data(), &occupied, sizeof occupied);
  std::size_t index = 0;
  for (const chess::Square square : chess::Squares(occupied)) {
    const chess::Piece piece = *board.piece_at(turned ? square ^ 56 : square);
    const int code = piece.type + (piece.color == position.turn() ? 0 : types);
    sample[pieces_at + index / 2] |= code << (index % 2 * 4);
    ++index;
  }
  sample[score_at] = score & 255;
  sample[score_at + 1] = score >> 8 & 255;
  return sample;
}

bool is_sound(const ChessSample& sample) {
  // Unused halves of bytes are zero, and so count as pawns.
  const Kinds kinds = kinds_of(sample);
  const int pieces = chess::count(occupied_of(sample));
  const auto has_one = [&](int king) {
    return std::ranges::count(kinds, king) == 1 && index_of(kinds, king) < pieces;
  };
  return pieces <= std::ssize(kinds) && std::ranges::max(kinds) < 2 * types &&
         has_one(chess::king) && has_one(chess::king + types);
}

SamplePieces pieces_of(const ChessSample& sample) {
  SamplePieces pieces{.kinds = kinds_of(sample)};
  int count = 0;
  for (const chess::Square square : chess::Squares(occupied_of(sample))) {
    pieces.squares[count++] = static_cast<std::uint8_t>(square);
  }
  pieces.count = count;
  pieces.kings = {pieces.squares[index_of(pieces.kinds, chess::king)],
                  pieces.squares[index_of(pieces.kinds, chess::king + types)]};
  return pieces;
}

std::size_t phase_of(const ChessSample& sample) {
  return eval::ChessNetwork::phase(chess::count(occupied_of(sample)));
}

int score_of(const ChessSample& sample) {
  return static_cast<std::int16_t>(sample[score_at] | sample[score_at + 1] << 8);
}

std::string chess_data_header(const std::string& teacher) {
  return std::string(chess_data_format) + teacher + "\n";
}

}  // namespace sixfold::training
