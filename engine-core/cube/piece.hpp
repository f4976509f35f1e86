#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "engine-core/cube/side.hpp"

namespace sixfold::cube {

/// Unscoped, since types index arrays.
enum PieceType : std::uint8_t { pawn, knight, bishop, rook, queen, king };

constexpr int piece_type_count = 6;
constexpr std::array<PieceType, piece_type_count> all_piece_types = {pawn, knight, bishop,
                                                                     rook, queen,  king};
constexpr std::array<PieceType, 4> promotion_types = {knight, bishop, rook, queen};
constexpr std::string_view piece_letters = "PNBRQK";

constexpr bool slides(PieceType type) { return type >= bishop && type <= queen; }
constexpr char letter_of(PieceType type) { return piece_letters[type]; }

/// The type with this capital letter.
constexpr std::optional<PieceType> type_of_letter(char letter) {
  const auto index = piece_letters.find(letter);
  if (index == std::string_view::npos) return std::nullopt;
  return static_cast<PieceType>(index);
}

constexpr std::string_view type_name(PieceType type) {
  constexpr std::array<std::string_view, piece_type_count> names = {"pawn", "knight", "bishop",
                                                                    "rook", "queen",  "king"};
  return names[type];
}

/// A side's piece, or no piece. The code is `8 * side + type`, and 0 for none.
class Piece {
 public:
  static constexpr int code_count = 8 * (side_count + 1);

  constexpr Piece() = default;
  constexpr Piece(Side side, PieceType type) : code_(static_cast<std::uint8_t>(8 * side + type)) {}

  constexpr explicit operator bool() const { return code_ != 0; }
  /// 0 for no piece.
  [[nodiscard]] constexpr Side side() const { return code_ / 8; }
  [[nodiscard]] constexpr PieceType type() const { return static_cast<PieceType>(code_ % 8); }
  [[nodiscard]] constexpr int code() const { return code_; }
  bool operator==(const Piece&) const = default;

 private:
  std::uint8_t code_ = 0;
};

}  // namespace sixfold::cube
