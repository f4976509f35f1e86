#include "engine-core/chess/fen.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "engine-core/base/text.hpp"
#include "engine-core/base/try.hpp"
#include "engine-core/base/utf8.hpp"

namespace sixfold::chess {
namespace {

constexpr int case_offset = 'a' - 'A';

Color color_of_letter(char letter) { return letter >= 'a' ? black : white; }

char letter_for(Color color, char capital) {
  return static_cast<char>(color == white ? capital : capital + case_offset);
}

/// The rook that K or Q stands for in X-FEN, or nothing.
Bitboard outermost_rook(const Board& board, Color color, bool king_side) {
  const Bitboard own_king = board.pieces(color, king) & home_rank(color);
  if (own_king == 0) return 0;
  const Bitboard west = own_king - 1;
  const Bitboard rooks = board.pieces(color, rook) & home_rank(color) & (king_side ? ~west : west);
  if (rooks == 0) return 0;
  return bit(king_side ? last(rooks) : first(rooks));
}

/// Reads on after a fault, so that one refusal can name them all.
class FenParser {
 public:
  explicit FenParser(Variant variant) : setup_{.variant = variant} {}

  Result<Setup> parse(std::vector<std::string_view> fields) {
    constexpr std::array<std::string_view, 6> defaults{"", "w", "-", "-", "0", "1"};
    if (fields.size() > defaults.size()) {
      faults_.push_back(quote(fields[defaults.size()]) + " follows the sixth field");
    }
    while (fields.size() < defaults.size()) fields.push_back(defaults[fields.size()]);

    const bool placed = read_placement(fields[0]);
    read_turn(fields[1]);
    read_castling(fields[2]);
    read_en_passant(fields[3]);
    setup_.halfmove_clock = read_counter(fields[4], "halfmove clock");
    // Some programs count moves from 0.
    setup_.move_number = std::max(read_counter(fields[5], "move number"), 1);

    if (faults_.empty()) return setup_;
    std::string message;
    for (const auto& fault : faults_) message += (message.empty() ? "" : "; ") + fault;
    if (const auto position = Position::from(setup_); placed && !position) {
      message += "; " + position.error().message;
    }
    return refuse(ErrorCode::invalid_setup, message);
  }

 private:
  bool read_placement(std::string_view field) {
    const auto rows = split(field, '/');
    if (rows.size() != 8) {
      faults_.push_back("the board needs 8 ranks with '/' between them, and " + quote(field, 80) +
                        " has " + std::to_string(rows.size()));
      return false;
    }
    bool sound = true;
    for (int rank = 7; rank >= 0; --rank) sound = read_rank(rows[7 - rank], rank) && sound;
    return sound;
  }

  bool read_rank(std::string_view row, int rank) {
    const std::string subject = "rank " + std::to_string(rank + 1) + " has ";
    int file = 0;
    for (const char c : row) {
      if (is_rank_digit(c)) {
        file += c - '0';
      } else if (const auto type = piece_type_of(c)) {
        if (file < 8) setup_.board.toggle({color_of_letter(c), *type}, bit(square_at(file, rank)));
        ++file;
      } else {
        const Character stray = first_character(row.substr(row.find(c)));
        faults_.push_back(subject + quote(stray.bytes) + ", which is no piece");
        return false;
      }
    }
    if (file != 8) faults_.push_back(subject + std::to_string(file) + " squares instead of 8");
    return file == 8;
  }

  void read_turn(std::string_view field) {
    if (field == "b" || field == "B") {
      setup_.turn = black;
    } else if (field != "w" && field != "W") {
      faults_.push_back("the side to move must be w or b, not " + quote(field));
    }
  }

  void read_castling(std::string_view field) {
    if (field.find_first_not_of("KQABCDEFGHkqabcdefgh-") != std::string_view::npos) {
      faults_.push_back("castling rights must be '-', letters of KQkq or files, not " +
                        quote(field));
      return;
    }
    for (const char c : field) {
      const Color color = color_of_letter(c);
      const char small = static_cast<char>(color == white ? c + case_offset : c);
      if (small == 'k' || small == 'q') {
        setup_.board.rights |= outermost_rook(setup_.board, color, small == 'k');
      } else if (is_file_letter(small)) {
        setup_.board.rights |= home_rank(color) & file_squares(small - 'a');
      }
    }
  }

  void read_en_passant(std::string_view field) {
    if (const auto square = parse_square(field)) {
      setup_.board.rights |= bit(*square) & ~(home_rank(white) | home_rank(black));
    } else if (field != "-") {
      faults_.push_back("the en passant field must be a square or '-', not " + quote(field));
    }
  }

  int read_counter(std::string_view field, const std::string& what) {
    if (field == "-") return 0;
    const auto value = parse_int(field);
    if (value && *value >= 0) return *value;
    faults_.push_back("the " + what + " must be a whole number up to 1000000, not " + quote(field));
    return 0;
  }

  Setup setup_;
  std::vector<std::string> faults_;
};

std::string placement_field(const Board& board) {
  std::string field;
  for (int rank = 7; rank >= 0; --rank) {
    for (int file = 0; file < 8; ++file) {
      if (const auto piece = board.piece_at(square_at(file, rank))) {
        field += letter_for(piece->color, piece_letters[piece->type]);
      } else if (file > 0 && is_rank_digit(field.back())) {
        ++field.back();
      } else {
        field += '1';
      }
    }
    if (rank > 0) field += '/';
  }
  return field;
}

std::string castling_field(const Board& board, CastlingStyle style) {
  std::string field;
  for (const Color color : {white, black}) {
    for (Bitboard rooks = board.castling_rooks(color); rooks != 0; rooks ^= bit(last(rooks))) {
      const Square square = last(rooks);
      const bool king_side = square > board.king_square(color);
      char capital = static_cast<char>('A' + file_of(square));
      if (style == CastlingStyle::x_fen && outermost_rook(board, color, king_side) == bit(square)) {
        capital = king_side ? 'K' : 'Q';
      }
      field += letter_for(color, capital);
    }
  }
  return field.empty() ? "-" : field;
}

}  // namespace

Result<Setup> parse_setup(std::string_view text, Variant variant) {
  if (text.size() > max_fen_bytes) {
    return refuse(ErrorCode::too_large,
                  "a FEN may have at most " + std::to_string(max_fen_bytes) + " bytes");
  }
  return FenParser(variant).parse(words(trim(text)));
}

Result<Position> parse_fen(std::string_view text, Variant variant) {
  TRY_ASSIGN(const auto setup, parse_setup(text, variant));
  return Position::from(setup);
}

std::string to_fen(const Setup& setup, CastlingStyle style) {
  const Board& board = setup.board;
  return placement_field(board) + (setup.turn == white ? " w " : " b ") +
         castling_field(board, style) + " " +
         (board.en_passant() != 0 ? square_name(first(board.en_passant())) : "-") + " " +
         std::to_string(setup.halfmove_clock) + " " + std::to_string(setup.move_number);
}

std::string to_fen(const Position& position, CastlingStyle style) {
  return to_fen(position.setup(), style);
}

}  // namespace sixfold::chess
