#include "server/bridges/ics/style12.hpp"

#include <algorithm>

#include "engine-core/base/text.hpp"
#include "engine-core/chess/fen.hpp"
#include "engine-core/chess/notation.hpp"

namespace sixfold::server::bridges::ics {
namespace {

/// The places of the fields that follow the mark and the eight ranks.
enum Field : std::size_t {
  turn = 8,
  double_push,
  first_castling,
  halfmove_clock = first_castling + 4,
  game,
  white_name,
  black_name,
  relation,
  white_seconds = relation + 5,
  black_seconds,
  move_number,
  last_move = move_number + 3,
  flip,
  field_count,
};

std::string placement(std::string_view squares) {
  std::string text;
  for (std::size_t index = 0; index < squares.size(); ++index) {
    if (index > 0 && index % 8 == 0) text += '/';
    if (squares[index] != '.') {
      text += squares[index];
    } else if (!text.empty() && chess::is_rank_digit(text.back())) {
      ++text.back();
    } else {
      text += '1';
    }
  }
  return text;
}

std::unexpected<Error> broken(const std::string& fault) {
  return refuse(ErrorCode::invalid_file, "a board " + fault);
}

}  // namespace

Result<Style12> parse_style12(std::string_view line) {
  constexpr std::string_view mark = "<12>";
  if (!line.starts_with(mark)) return broken("does not start with <12>");
  const auto fields = words(line.substr(mark.size()));
  if (fields.size() < field_count) return broken("has too few fields");

  Style12 board;
  for (std::size_t rank = 0; rank < 8; ++rank) {
    const auto row = fields[rank];
    if (row.size() != 8 || row.find_first_not_of("-PNBRQKpnbrqk") != std::string_view::npos) {
      return broken("has the rank " + quote(row));
    }
    board.squares += row;
  }
  std::ranges::replace(board.squares, '-', '.');
  if (fields[turn] != "W" && fields[turn] != "B") return broken("has no side to move");
  for (std::size_t field = double_push; field <= move_number; ++field) {
    if (field != white_name && field != black_name && !parse_int(fields[field])) {
      return broken("has " + quote(fields[field]) + " for a number");
    }
  }
  const auto number = [&fields](std::size_t field) { return parse_int(fields[field]).value_or(0); };
  board.game = number(game);
  board.turn = fields[turn] == "W" ? chess::white : chess::black;
  board.players = {std::string(fields[white_name]), std::string(fields[black_name])};
  board.seconds = {number(white_seconds), number(black_seconds)};
  board.our_turn = number(relation) == 1;
  board.playing = board.our_turn || number(relation) == -1;
  board.flipped = number(flip) == 1;
  board.move_number = std::clamp(number(move_number), 1, chess::max_counter);
  if (fields[last_move] != "none") board.last_move = fields[last_move];

  std::string rights;
  for (std::size_t index = 0; index < 4; ++index) {
    if (number(first_castling + index) == 1) rights += "KQkq"[index];
  }
  const int file = number(double_push);
  const int passed_rank = chess::relative_rank(board.turn, 5);
  const std::string passed =
      file >= 0 && file < 8 ? chess::square_name(chess::square_at(file, passed_rank)) : "-";
  const auto position = chess::parse_fen(
      placement(board.squares) + (board.turn == chess::white ? " w " : " b ") +
      (rights.empty() ? "-" : rights) + " " + passed + " " + std::string(fields[halfmove_clock]) +
      " " + std::to_string(board.move_number));
  if (position) board.position = *position;
  return board;
}

std::string move_text(chess::Move move) {
  if (move.kind() == chess::Move::castling) return move.to() > move.from() ? "o-o" : "o-o-o";
  std::string text = chess::to_uci(move, chess::Variant::standard);
  if (move.kind() == chess::Move::promotion) text.insert(4, "=");
  return text;
}

}  // namespace sixfold::server::bridges::ics
