#include "engine-core/training/chess_sample.hpp"

#include <bit>

namespace sixfold::training {
namespace {

constexpr std::size_t pieces_at = 8;
constexpr std::size_t score_at = 24;
constexpr int types = 6;

}  // namespace

ChessSample pack(const chess::Position& position, int score) {
  const chess::Board& board = position.board();
  const bool turned = position.turn() == chess::black;
  const chess::Bitboard occupied = turned ? std::byteswap(board.occupied()) : board.occupied();

  ChessSample sample{};
  for (std::size_t byte = 0; byte < pieces_at; ++byte) sample[byte] = occupied >> (8 * byte) & 255;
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

Result<chess::Position> position_of(const ChessSample& sample) {
  chess::Bitboard occupied = 0;
  for (std::size_t byte = 0; byte < pieces_at; ++byte) {
    occupied |= chess::Bitboard{sample[byte]} << (8 * byte);
  }
  chess::Setup setup;
  std::size_t index = 0;
  for (const chess::Square square : chess::Squares(occupied)) {
    const std::size_t at = pieces_at + index / 2;
    const int code = sample[at] >> (index % 2 * 4) & 15;
    if (at == score_at || code >= 2 * types) {
      return refuse(ErrorCode::invalid_file, "a sample holds no chess position");
    }
    const chess::Color color = code < types ? chess::white : chess::black;
    setup.board.toggle({color, static_cast<chess::PieceType>(code % types)}, chess::bit(square));
    ++index;
  }
  return chess::Position::from(setup);
}

std::string chess_data_header(const std::string& teacher) {
  return "sixfold-chess-data/1\n" + teacher + "\n";
}

}  // namespace sixfold::training
