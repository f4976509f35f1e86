#include "engine-core/cli/uci_position.hpp"

#include <algorithm>
#include <array>

#include "engine-core/base/letter_case.hpp"
#include "engine-core/base/text.hpp"
#include "engine-core/chess/chess960.hpp"
#include "engine-core/chess/fen.hpp"
#include "engine-core/chess/notation.hpp"

namespace sixfold::cli {
namespace {

/// One of the fields that follow the side to move, any of which clients leave out.
struct Field {
  bool (*fits)(std::string_view word);
  std::string_view absent;
};

bool is_castling(std::string_view word) {
  return word.find_first_not_of("KQABCDEFGHkqabcdefgh-") == std::string_view::npos;
}
bool is_en_passant(std::string_view word) { return word == "-" || chess::parse_square(word); }
bool is_counter(std::string_view word) { return word == "-" || parse_int(word); }

constexpr auto optional_fields = std::to_array<Field>(
    {{is_castling, "-"}, {is_en_passant, "-"}, {is_counter, "0"}, {is_counter, "1"}});

/// Takes a FEN from the front of `words`, and gives it with all six fields.
std::string take_fen(Words& words) {
  constexpr std::size_t board_and_turn = 2;
  const Words given = words;
  std::string fen = joined(words.first(std::min(words.size(), board_and_turn)));
  if (words.size() <= board_and_turn) {
    words = {};
    return fen;
  }
  words = words.subspan(board_and_turn);
  for (const Field& field : optional_fields) {
    const bool present = !words.empty() && field.fits(words.front());
    fen.append(" ").append(present ? words.front() : field.absent);
    if (present) words = words.subspan(1);
  }
  // A word in the place of the rights is a broken field, which the reader of FENs will name.
  constexpr std::size_t epd_fields = 4;
  if (words.empty() || given.size() - words.size() >= epd_fields) return fen;
  words = {};
  return joined(given);
}

Result<chess::History> play_moves(const chess::Position& start, Words moves) {
  chess::History history(start);
  for (std::size_t i = 0; i < moves.size(); ++i) {
    if (moves[i] == "0000" && !history.current().in_check()) {
      // No position repeats across a null move.
      history = chess::History(history.current().after(chess::Move::null()));
    } else if (const auto move = parse_move(history.current(), moves[i])) {
      history.play(*move);
    } else {
      return refuse(move.error().code,
                    "move " + std::to_string(i + 1) + ": " + move.error().message);
    }
  }
  return history;
}

/// Not counting the operand that ends an EPD operation.
bool is_coordinate_move(std::string_view word) {
  return chess::parse_square(word.substr(0, 2)) && chess::parse_square(word.substr(2, 2)) &&
         !word.ends_with(';');
}

}  // namespace

Result<chess::History> read_uci_position(Words words, chess::Variant variant,
                                         std::vector<std::string>& notes) {
  const auto keyword = std::ranges::find(words, "moves", lower_case);
  const Words start(words.begin(), keyword);
  const std::string kind = start.empty() ? "" : lower_case(start.front());
  if (kind != "startpos" && (kind != "fen" || start.size() < 2)) {
    return refuse(ErrorCode::invalid_setup,
                  "expected startpos or fen FEN, and then moves, not " + quote(joined(start)));
  }
  Words rest = start.subspan(1);
  const std::string fen = kind == "fen" ? take_fen(rest) : std::string(chess::start_fen);
  if (!rest.empty()) {
    // To pass over a move would be to search another position than the client's.
    const bool ends_line = keyword == words.end();
    if (is_coordinate_move(rest.front()) ||
        (ends_line && (kind == "startpos" || is_coordinate_move(rest.back())))) {
      return refuse(ErrorCode::invalid_setup, "expected moves before " + quote(joined(rest)));
    }
    notes.push_back(quote(joined(rest)) + " is no part of a FEN, and is passed over");
  }
  if (variant == chess::Variant::standard && chess::implied_variant(fen) != variant) {
    variant = chess::Variant::chess960;
    notes.emplace_back("these castling rights need Chess960, so it is played as that");
  }
  const Words moves(keyword == words.end() ? keyword : keyword + 1, words.end());
  return parse_fen(fen, variant).and_then([moves](const chess::Position& position) {
    return play_moves(position, moves);
  });
}

}  // namespace sixfold::cli
