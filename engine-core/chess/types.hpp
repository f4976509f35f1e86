#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace sixfold::chess {

enum Color : std::uint8_t { white, black };
enum PieceType : std::uint8_t { pawn, knight, bishop, rook, queen, king };

constexpr Color opponent(Color color) { return color == white ? black : white; }
constexpr std::string_view name(Color color) { return color == white ? "White" : "Black"; }

/// The English letter of each `PieceType`.
constexpr std::string_view piece_letters = "PNBRQK";

/// The type that a letter of either case stands for.
constexpr std::optional<PieceType> piece_type_of(char letter) {
  const auto index = std::string_view("PNBRQKpnbrqk").find(letter);
  if (index == std::string_view::npos) return std::nullopt;
  return static_cast<PieceType>(index % piece_letters.size());
}

struct Piece {
  Color color;
  PieceType type;

  bool operator==(const Piece&) const = default;
};

/// `file + 8 * rank`, both from 0: a1 is 0, b1 is 1 and h8 is 63.
using Square = std::uint32_t;

constexpr Square square_count = 64;

constexpr Square square_at(int file, int rank) { return static_cast<Square>(file + 8 * rank); }
constexpr int file_of(Square square) { return static_cast<int>(square % 8); }
constexpr int rank_of(Square square) { return static_cast<int>(square / 8); }

/// The rank that is `rank` steps from the side's own edge of the board.
constexpr int relative_rank(Color color, int rank) { return color == white ? rank : 7 - rank; }

constexpr bool is_file_letter(char c) { return c >= 'a' && c <= 'h'; }
constexpr bool is_rank_digit(char c) { return c >= '1' && c <= '8'; }
constexpr char file_letter(Square square) { return static_cast<char>('a' + file_of(square)); }
constexpr char rank_digit(Square square) { return static_cast<char>('1' + rank_of(square)); }

inline std::string square_name(Square square) { return {file_letter(square), rank_digit(square)}; }

constexpr std::optional<Square> parse_square(std::string_view text) {
  if (text.size() != 2 || !is_file_letter(text[0]) || !is_rank_digit(text[1])) return std::nullopt;
  return square_at(text[0] - 'a', text[1] - '1');
}

/// Bits 0-5 hold the origin, 6-11 the target, 12-13 the kind and 14-15 the piece promoted to.
/// The target of castling is the rook's square, which tells every Chess960 case apart.
class Move {
 public:
  enum Kind : std::uint8_t { normal, promotion, en_passant, castling };

  /// Leaves the bits unset, so that a list of moves costs nothing to create. `Move{}` is `null()`.
  Move() = default;
  constexpr Move(Square from, Square to, Kind kind = normal, PieceType promoted = knight)
      : bits_(static_cast<std::uint16_t>(from | to << 6 | kind << 12 | (promoted - knight) << 14)) {
  }

  /// A pass. It is never legal, but analysis in PGN files uses it.
  static constexpr Move null() { return {0, 0}; }

  [[nodiscard]] constexpr Square from() const { return bits_ & 63U; }
  [[nodiscard]] constexpr Square to() const { return bits_ >> 6 & 63U; }
  [[nodiscard]] constexpr Kind kind() const { return static_cast<Kind>(bits_ >> 12 & 3); }
  [[nodiscard]] constexpr PieceType promoted() const {
    return static_cast<PieceType>(knight + (bits_ >> 14));
  }

  bool operator==(const Move&) const = default;

 private:
  std::uint16_t bits_;
};

/// Where the king and the rook stand after castling with each other.
constexpr Square castled_king(Square king_square, Square rook_square) {
  return square_at(rook_square > king_square ? 6 : 2, rank_of(king_square));
}
constexpr Square castled_rook(Square king_square, Square rook_square) {
  return square_at(rook_square > king_square ? 5 : 3, rank_of(king_square));
}

/// Chess960 changes where castling may start from and how it is written, and nothing else.
enum class Variant : std::uint8_t { standard, chess960 };

}  // namespace sixfold::chess
