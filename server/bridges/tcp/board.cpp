#include "server/bridges/tcp/board.hpp"

#include <utility>

#include "engine-core/base/text.hpp"
#include "engine-core/base/try.hpp"
#include "engine-core/chess/fen.hpp"
#include "engine-core/chess/moves.hpp"
#include "engine-core/chess/notation.hpp"
#include "server/bridges/display.hpp"

namespace sixfold::server::bridges::tcp {
namespace {

/// In the order of a move's UCI text.
constexpr std::array<const char*, 4> coordinates{"FromFile", "FromRank", "ToFile", "ToRank"};
constexpr std::string_view first_coordinates = "a1a1";

constexpr std::string_view promotions = "nbrq";
constexpr int first_promotion = 2;

std::unexpected<Error> malformed(std::string message) {
  return refuse(ErrorCode::malformed_action, std::move(message));
}

std::string json_line(const boost::json::object& message) {
  return records::compact_json_text(message) + "\n";
}

/// An electronic board knows where the pieces stand, but not the rights, the counters or the turn.
bool same_pieces(const chess::Position& a, const chess::Position& b) {
  chess::Board board = a.board();
  board.rights = b.board().rights;
  return board == b.board();
}

}  // namespace

std::string fen_line(const chess::Position& position) {
  return json_line({{"Type", "fen"}, {"Fen", chess::to_fen(position)}});
}

std::string move_line(chess::Move move) {
  const std::string text = chess::to_uci(move, chess::Variant::standard);
  boost::json::object json{{"Type", "move"}};
  for (std::size_t index = 0; index < coordinates.size(); ++index) {
    json[coordinates[index]] = text[index] - first_coordinates[index];
  }
  const int piece = static_cast<int>(promotions.find(text.back())) + first_promotion;
  json["Promotion"] = move.kind() == chess::Move::promotion ? piece : 0;
  return json_line(json);
}

std::string error_line(std::string_view message) {
  return json_line({{"Type", "error"}, {"Message", printable(message)}});
}

Result<std::string> read_move(View json) {
  std::string text;
  for (const std::string name : coordinates) {
    const auto value = json[name].integer().value_or(-1);
    if (value < 0 || value > 7) return malformed(name + " must be a whole number from 0 to 7");
    text += static_cast<char>(first_coordinates[text.size()] + value);
  }
  const auto promotion = json["Promotion"].present() ? json["Promotion"].integer() : 0;
  if (promotion == 0) return text;
  if (promotion < first_promotion || promotion >= first_promotion + std::ssize(promotions)) {
    return malformed("Promotion must be 0, or 2 to 5 for N, B, R, Q");
  }
  return text + promotions[*promotion - first_promotion];
}

Board::Reaction Board::receive(const Result<std::string>& line) {
  if (line && trim(*line).empty()) return {};
  const auto json = line.and_then([](const auto& text) { return parse_object(text, "the line"); });
  if (json && View(*json)["Type"].text() == "error") {
    return {correction(), "the other end objects: " + View(*json)["Message"].text()};
  }
  const auto changed = json.and_then([this](View message) { return take_message(message); });
  if (changed) return {.changed = *changed};
  const std::string& cause = changed.error().message;
  return {error_line(cause) + correction(), "refused: " + cause};
}

Result<std::string> Board::play(std::string_view text) {
  return advance(text, true).transform(move_line);
}

Result<chess::Move> Board::advance(std::string_view text, bool ours) {
  auto move = chess::parse_move(history_.current(), text);
  if (!move && move.error().code == ErrorCode::malformed_action) return move;
  if (over()) return refuse(ErrorCode::game_over, "the game is over");
  if (our_turn() != ours) return refuse(ErrorCode::illegal_action, "it is not your turn");
  if (move) history_.play(*move);
  return move;
}

Result<bool> Board::take_message(View json) {
  const std::string type = json["Type"].text();
  if (type == "move") {
    TRY_ASSIGN(const std::string move, read_move(json));
    TRY(advance(move, false));
    return true;
  }
  if (type != "fen") return malformed("Type must be 'fen' or 'move', not " + quote(type));
  if (!json["Fen"].is_text()) return malformed("Fen must be a string");
  TRY_ASSIGN(const auto position, chess::parse_fen(json["Fen"].text()));
  return take(position);
}

Result<bool> Board::take(const chess::Position& position) {
  const chess::Position current = history_.current();
  if (position == current) return false;
  if (host_ && !over()) {
    for (const chess::Move move : chess::legal_moves(current)) {
      if (!our_turn() && same_pieces(current.after(move), position)) {
        history_.play(move);
        return true;
      }
    }
  }
  if (host_ && !history_.moves().empty()) {
    if (same_pieces(current, position)) return false;
    if (!over()) {
      return refuse(ErrorCode::illegal_action, "no legal move of yours leads to that position");
    }
  }
  reset(position);
  return true;
}

std::string Board::correction() const { return host_ ? fen_line(history_.current()) : ""; }

std::string Board::result_text() const {
  constexpr std::array<std::string_view, 5> names{"checkmate", "stalemate", "insufficient material",
                                                  "fivefold repetition", "75-move rule"};
  const chess::Ending ending = *history_.ending();
  const std::string win = history_.current().turn() == chess::white ? "0-1" : "1-0";
  return (ending == chess::Ending::checkmate ? win : "1/2-1/2") + " (" +
         std::string(names.at(std::to_underlying(ending))) + ")";
}

}  // namespace sixfold::server::bridges::tcp
