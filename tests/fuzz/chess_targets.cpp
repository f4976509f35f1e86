#include <sstream>

#include "engine-core/base/encoding/decoded_stream.hpp"
#include "engine-core/base/text.hpp"
#include "engine-core/chess/fen.hpp"
#include "engine-core/chess/moves.hpp"
#include "engine-core/chess/notation.hpp"
#include "engine-core/chess/pgn/pgn_reader.hpp"
#include "tests/fuzz/targets.hpp"

namespace sixfold::fuzz {
namespace {

using namespace chess;

constexpr std::array variants = {Variant::standard, Variant::chess960};

void check_fen_round_trip(const Position& position) {
  for (const auto style : {CastlingStyle::x_fen, CastlingStyle::shredder}) {
    const Position again = read_back(parse_fen(to_fen(position, style), position.variant()));
    require(to_fen(again) == to_fen(position), "a FEN reads back as itself");
    require(again.hash() == position.hash(), "a FEN reads back to the same hash");
  }
}

void check_move_round_trip(const Position& position, Move move) {
  for (const auto& text : {to_san(position, move), to_uci(move, position.variant())}) {
    require(read_back(parse_move(position, text)) == move, text + " reads back as itself");
  }
}

std::string rewritten(const std::string& text) {
  std::istringstream stream(text);
  PgnReader reader(stream);
  auto game = reader.next();
  require(game && !reader.next(), "a written game reads as one game");
  return to_pgn(read_back(std::move(*game)));
}

}  // namespace

bool fen(std::string_view input) {
  bool any = false;
  for (const Variant variant : variants) {
    const auto position = parse_fen(input, variant);
    if (!accepted(position)) continue;
    any = true;
    check_fen_round_trip(*position);
    for (const Move move : legal_moves(*position)) check_move_round_trip(*position, move);
  }
  return any;
}

bool chess_move(std::string_view input) {
  const auto lines = split(input, '\n');
  bool any = false;
  for (const Variant variant : variants) {
    auto position = parse_fen(lines[0], variant);
    for (std::size_t i = 1; position && i < lines.size(); ++i) {
      const auto move = parse_move(*position, lines[i]);
      if (!accepted(move)) continue;
      any = true;
      check_move_round_trip(*position, *move);
      position = position->after(*move);
      check_fen_round_trip(*position);
    }
  }
  return any;
}

bool pgn(std::string_view input) {
  encoding::DecodedStream stream(std::make_unique<std::istringstream>(std::string(input)));
  PgnReader reader(stream);
  bool any = false;
  while (const auto game = reader.next()) {
    if (!accepted(*game)) continue;
    any = true;
    const std::string text = to_pgn(**game);
    require(rewritten(text) == text, "exported PGN reads back as itself:\n" + text);
  }
  return any;
}

}  // namespace sixfold::fuzz
