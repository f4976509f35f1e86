#include <array>
#include <cstdlib>
#include <optional>
#include <utility>

#include "engine-core/base/text.hpp"
#include "engine-core/chess/moves.hpp"
#include "engine-core/chess/notation.hpp"

namespace sixfold::chess {
namespace {

constexpr std::array<std::string_view, 6> piece_names{"pawn", "knight", "bishop",
                                                      "rook", "queen",  "king"};

enum class Wing { queen_side, king_side };

/// What a text says about a move other than O-O and O-O-O.
struct Pattern {
  std::optional<PieceType> type;  ///< Empty if the text gives the whole origin and no letter.
  Bitboard origins = all_squares;
  Square to = 0;
  std::optional<PieceType> promoted;
};

/// Spells figurines and dashes in ASCII, and drops the marks that say nothing about which move is
/// meant.
std::string essentials(std::string_view text) {
  constexpr auto spellings =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"♔", "K"},
                                                                    {"♕", "Q"},
                                                                    {"♖", "R"},
                                                                    {"♗", "B"},
                                                                    {"♘", "N"},
                                                                    {"♙", "P"},
                                                                    {"♚", "K"},
                                                                    {"♛", "Q"},
                                                                    {"♜", "R"},
                                                                    {"♝", "B"},
                                                                    {"♞", "N"},
                                                                    {"♟", "P"},
                                                                    {"–", "-"},
                                                                    {"‑", "-"},
                                                                    {"×", "x"},
                                                                    {"e.p.", ""}});
  std::string plain(text);
  if (plain.find_first_of("\xE2\xC3.") != std::string::npos) {
    for (const auto& [fancy, ascii] : spellings) {
      for (auto at = plain.find(fancy); at != std::string::npos; at = plain.find(fancy)) {
        plain.replace(at, fancy.size(), ascii);
      }
    }
  }
  const auto drop_marks = [&plain] { plain.erase(plain.find_last_not_of("+#!? ") + 1); };
  drop_marks();
  if (plain.ends_with("ep") || plain.ends_with("e.p")) {
    plain.erase(plain.rfind('e'));
    drop_marks();
  }
  return plain;
}

std::optional<Wing> read_castling(std::string_view text) {
  if (text == "O-O" || text == "0-0" || text == "o-o" || text == "OO") return Wing::king_side;
  if (text == "O-O-O" || text == "0-0-0" || text == "o-o-o" || text == "OOO") {
    return Wing::queen_side;
  }
  return std::nullopt;
}

/// Reads [piece] [file] [rank] [x] square [=piece] from the right, where it is unambiguous.
std::optional<Pattern> read_pattern(std::string_view text) {
  const auto take = [&text](std::string_view choices) -> std::optional<char> {
    if (text.empty() || !choices.contains(text.back())) return std::nullopt;
    const char taken = text.back();
    text.remove_suffix(1);
    return taken;
  };
  Pattern pattern;
  if (const auto letter = take("NBRQKPnbrqkp")) {
    pattern.promoted = piece_type_of(*letter);
    take("=/");
  }
  const auto to_rank = take("12345678");
  const auto to_file = take("abcdefgh");
  if (!to_rank || !to_file) return std::nullopt;
  pattern.to = square_at(*to_file - 'a', *to_rank - '1');
  take("xX:-");
  const auto rank = take("12345678");
  const auto file = take("abcdefgh");
  if (rank) pattern.origins &= rank_squares(*rank - '1');
  if (file) pattern.origins &= file_squares(*file - 'a');
  if (const auto letter = take("NBRQKPnbrqkp")) {
    pattern.type = piece_type_of(*letter);
  } else if (!rank || !file) {
    pattern.type = pawn;
  }
  // A pawn's capture always names its file.
  if (pattern.type == pawn && !file) pattern.origins &= file_squares(file_of(pattern.to));
  if (!text.empty()) return std::nullopt;
  return pattern;
}

/// The wing, if the pattern moves the king on to a rook that may castle, or further than one step
/// to where castling leaves it.
std::optional<Wing> castling_by_squares(const Position& position, const Pattern& pattern) {
  const Square from = position.board().king_square(position.turn());
  if (pattern.origins != bit(from) || pattern.type.value_or(king) != king || pattern.promoted ||
      !contains(home_rank(position.turn()), from)) {
    return std::nullopt;
  }
  const bool on_rook = contains(position.board().castling_rooks(position.turn()), pattern.to);
  const bool far = std::abs(file_of(from) - file_of(pattern.to)) > 1;
  const bool on_castled_square = pattern.to == castled_king(from, pattern.to);
  if (!on_rook && (!far || !on_castled_square)) return std::nullopt;
  return pattern.to > from ? Wing::king_side : Wing::queen_side;
}

std::expected<Move, std::string> find_castling(const Position& position, Wing wing) {
  const Board& board = position.board();
  const Square from = board.king_square(position.turn());
  const Bitboard west = bit(from) - 1;
  const Bitboard partner =
      board.castling_rooks(position.turn()) & (wing == Wing::king_side ? ~west : west);
  if (partner == 0) {
    return std::unexpected(std::string(name(position.turn())) +
                           " has no right to castle on that side");
  }
  const Move move(from, first(partner), Move::castling);
  for (const Move legal : legal_moves(position)) {
    if (legal == move) return move;
  }
  if (position.in_check()) return std::unexpected("the king cannot castle out of check");
  if ((castling_room(position.turn(), from, move.to()) & board.occupied()) != 0) {
    return std::unexpected("a piece is in the way of castling");
  }
  return std::unexpected("the king would castle through or into check");
}

/// Where a piece could go if its king's safety did not matter.
Bitboard reach(const Board& board, Piece piece, Square from) {
  const Bitboard attacked = attacks(piece, from, board.occupied());
  if (piece.type != pawn) return attacked;
  const int ahead = forward(piece.color);
  const Bitboard step = shift(bit(from), ahead) & ~board.occupied();
  const Bitboard leap = shift(step & rank_squares(relative_rank(piece.color, 2)), ahead);
  return step | (leap & ~board.occupied()) | (attacked & (board.occupied() | board.en_passant()));
}

std::string why_illegal(const Position& position, const Pattern& pattern, Bitboard movers) {
  const Board& board = position.board();
  const Color us = position.turn();
  const std::string side(name(us));
  const std::string target = square_name(pattern.to);
  if (count(pattern.origins) == 1 && (pattern.origins & board.sides[us]) == 0) {
    const std::string origin = square_name(first(pattern.origins));
    if ((pattern.origins & board.occupied()) == 0) return "there is no piece on " + origin;
    return "the piece on " + origin + " is not " + side + "'s";
  }
  const PieceType type = pattern.type ? *pattern.type : board.type_at(first(movers));
  const std::string piece(piece_names[type]);
  if (contains(board.sides[us], pattern.to)) return side + "'s own piece is on " + target;

  Bitboard reached = 0;
  for (const Square from : Squares(movers)) reached |= reach(board, {us, type}, from);
  if (!contains(reached, pattern.to)) {
    if (count(movers) == 1) {
      return "the " + piece + " on " + square_name(first(movers)) + " cannot reach " + target;
    }
    const bool narrowed = type != pawn && pattern.origins != all_squares;
    return side + " has no " + (narrowed ? "such " : "") + piece + " that can reach " + target;
  }
  const bool promotes = type == pawn && contains(home_rank(opponent(us)), pattern.to);
  if (!promotes && pattern.promoted) return "only a pawn on the last rank is promoted";
  if (const PieceType promoted = pattern.promoted.value_or(pawn);
      promotes && (promoted == pawn || promoted == king)) {
    return "a promotion needs a piece: queen, rook, bishop or knight";
  }
  return "the king would be in check";
}

std::unexpected<Error> illegal(std::string_view text, const std::string& reason) {
  return refuse(ErrorCode::illegal_action, quote(text) + " is illegal: " + reason);
}

Result<Move> find_move(const Position& position, const Pattern& pattern, std::string_view text) {
  const Board& board = position.board();
  const Bitboard movers = pattern.origins & board.sides[position.turn()] &
                          (pattern.type ? board.pieces(*pattern.type) : all_squares);
  MoveList fitting;
  for (const Move move : legal_moves(position)) {
    if (move.to() != pattern.to || !contains(movers, move.from())) continue;
    const bool fits = move.kind() == Move::promotion
                          ? pattern.promoted == move.promoted()
                          : move.kind() != Move::castling && !pattern.promoted;
    if (fits) fitting.push_back(move);
  }
  if (fitting.size() == 1) return fitting[0];
  if (fitting.empty()) return illegal(text, why_illegal(position, pattern, movers));
  std::string choices;
  for (const Move move : fitting)
    choices += (choices.empty() ? "" : " or ") + to_san(position, move);
  return refuse(ErrorCode::ambiguous_action, quote(text) + " is ambiguous: it could be " + choices);
}

}  // namespace

Result<Move> parse_move(const Position& position, std::string_view text) {
  if (text.size() > max_move_bytes) {
    return refuse(ErrorCode::too_large,
                  "a move may have at most " + std::to_string(max_move_bytes) + " bytes");
  }
  text = trim(text);
  const std::string plain = essentials(text);
  auto wing = read_castling(plain);
  if (!wing) {
    const auto pattern = read_pattern(plain);
    if (!pattern) {
      return refuse(ErrorCode::malformed_action,
                    quote(text) + " is not a chess move such as Nf3 or g1f3");
    }
    wing = castling_by_squares(position, *pattern);
    if (!wing) return find_move(position, *pattern, text);
  }
  const auto move = find_castling(position, *wing);
  if (!move) return illegal(text, move.error());
  return *move;
}

}  // namespace sixfold::chess
