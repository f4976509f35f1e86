#include "engine-core/chess/position.hpp"

#include <algorithm>

#include "engine-core/base/split_mix.hpp"

namespace sixfold::chess {
namespace {

struct HashKeys {
  std::array<std::array<PerSquare<std::uint64_t>, piece_letters.size()>, 2> pieces;
  PerSquare<std::uint64_t> rights;
  std::uint64_t black_to_move;
};

constexpr HashKeys keys = [] {
  HashKeys drawn{};
  std::uint64_t index = 0;
  for (auto& side : drawn.pieces) {
    for (auto& type : side) {
      for (auto& key : type) key = split_mix(0, index++);
    }
  }
  for (auto& key : drawn.rights) key = split_mix(0, index++);
  drawn.black_to_move = split_mix(0, index);
  return drawn;
}();

/// What turns the hash of one board into that of another. They may differ by one move, or one of
/// them may be empty.
std::uint64_t hash_change(const Board& before, const Board& after) {
  std::uint64_t change = 0;
  for (const Color color : {white, black}) {
    // Only castling in Chess960 leaves a side on a square with another type of piece: king or rook.
    const Bitboard changed =
        (before.sides[color] ^ after.sides[color]) | (before.kings ^ after.kings);
    for (const Board* board : {&before, &after}) {
      for (const Square square : Squares(changed & board->sides[color])) {
        change ^= keys.pieces[color][board->type_at(square)][square];
      }
    }
  }
  for (const Square square : Squares(before.rights ^ after.rights)) change ^= keys.rights[square];
  return change;
}

}  // namespace

Position::Position(const Setup& setup) : setup_(setup) {
  setup_.board.rights = usable_rights(setup);
  hash_ = hash_change({}, board()) ^ (turn() == black ? keys.black_to_move : 0);
}

Result<Position> Position::from(const Setup& setup) {
  std::string message;
  for (const auto& problem : problems(setup)) message += (message.empty() ? "" : "; ") + problem;
  if (!message.empty()) return refuse(ErrorCode::invalid_setup, message);
  return Position(setup);
}

bool Position::has_mating_material(Color color) const {
  const Board& all = board();
  const Bitboard own = all.sides[color] & ~all.kings;
  if (own == 0) return false;
  if ((own & (all.pawns | all.straight)) != 0) return true;
  // A lone minor piece mates only a king that is hemmed in by its own men, and only by men that
  // cannot take the piece or step in its way.
  if ((own & all.knights) != 0) {
    return several(own) || (all.sides[opponent(color)] & ~all.kings & ~all.pieces(queen)) != 0;
  }
  const Bitboard bishops = all.pieces(bishop);
  const bool both_colors = (bishops & dark_squares) != 0 && (bishops & ~dark_squares) != 0;
  return both_colors || (all.pawns | all.knights) != 0;
}

std::uint64_t Position::likely_hash_after(Move move, PieceType moving) const {
  const auto& own = keys.pieces[turn()][moving];
  const std::uint64_t moved = hash_ ^ own[move.from()] ^ own[move.to()] ^ keys.black_to_move;
  const std::uint64_t victim = keys.pieces[opponent(turn())][board().type_at(move.to())][move.to()];
  return moved ^ (contains(board().occupied(), move.to()) ? victim : 0);
}

Position Position::after(Move move) const {
  Position next = *this;
  Setup& setup = next.setup_;
  setup.turn = opponent(turn());
  setup.halfmove_clock = std::min(halfmove_clock() + 1, max_counter);
  if (turn() == black) setup.move_number = std::min(move_number() + 1, max_counter);

  if (move == Move::null()) {
    setup.board.rights ^= board().en_passant();
  } else {
    const PieceType type = board().type_at(move.from());
    if (type == pawn || is_capture(move)) setup.halfmove_clock = 0;
    setup.board.play({turn(), type}, move);
    if (setup.board.en_passant() != 0) setup.board.rights = usable_rights(setup);
    if (move.kind() == Move::normal && setup.board.rights == board().rights) {
      next.hash_ = likely_hash_after(move, type);
      return next;
    }
  }
  next.hash_ ^= hash_change(board(), setup.board) ^ keys.black_to_move;
  return next;
}

}  // namespace sixfold::chess
