#include "server/bridges/tcp/board.hpp"

#include <utility>

#include "engine-core/base/text.hpp"
#include "engine-core/chess/moves.hpp"
#include "engine-core/chess/notation.hpp"

namespace sixfold::server::bridges::tcp {
namespace {

/// An electronic board knows where the pieces stand, but not the rights, the counters or the turn.
bool same_pieces(const chess::Position& a, const chess::Position& b) {
  chess::Board board = a.board();
  board.rights = b.board().rights;
  return board == b.board();
}

}  // namespace

Board::Reaction Board::receive(const Result<std::string>& line) {
  if (line && trim(*line).empty()) return {};
  const auto message = line.and_then([](const std::string& text) { return parse_message(text); });
  if (const auto* complaint = message ? std::get_if<Complaint>(&*message) : nullptr) {
    return {correction(), "the other end objects: " + complaint->text};
  }
  const Result<bool> changed = message.and_then([this](const Message& taken) {
    if (const auto* position = std::get_if<chess::Position>(&taken)) return take(*position);
    return advance(std::get<MoveText>(taken).text, false).transform([](auto) { return true; });
  });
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
