#include "server/bridges/display.hpp"

#include <algorithm>
#include <format>

#include "engine-core/base/utf8.hpp"
#include "engine-core/chess/notation.hpp"

namespace sixfold::server::bridges {
namespace {

constexpr std::size_t max_shown_bytes = 2000;

}  // namespace

std::string printable(std::string_view text) {
  const std::string_view shown = cut_to(text, max_shown_bytes);
  return to_clean_utf8(shown) + (shown.size() < text.size() ? "..." : "");
}

std::string squares_of(const chess::Position& position) {
  std::string squares;
  for (int index = 0; index < 64; ++index) {
    const auto piece = position.board().piece_at(chess::square_at(index % 8, 7 - index / 8));
    const std::string_view letters = piece && piece->color == chess::white ? "PNBRQK" : "pnbrqk";
    squares += piece ? letters[piece->type] : '.';
  }
  return squares;
}

std::string diagram(std::string_view squares, chess::Color near) {
  const bool turned = near == chess::black;
  std::string text;
  for (int row = 0; row < 8; ++row) {
    text += "  " + std::to_string(turned ? row + 1 : 8 - row) + " ";
    for (int index = 8 * row; index < 8 * row + 8; ++index) {
      text += {' ', squares[turned ? 63 - index : index]};
    }
    text += '\n';
  }
  return text + (turned ? "     h g f e d c b a" : "     a b c d e f g h");
}

std::string clock_text(Millis left) {
  const Millis seconds = std::max<Millis>(left, 0) / 1000;
  if (seconds < 3600) return std::format("{}:{:02}", seconds / 60, seconds % 60);
  return std::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

std::string numbered(int move_number, chess::Color mover, std::string_view san) {
  return std::to_string(move_number) + (mover == chess::white ? ". " : "... ") + std::string(san);
}

std::string last_move_text(const chess::History& history) {
  const chess::Position& before = history.positions()[history.moves().size() - 1];
  return numbered(before.move_number(), before.turn(),
                  chess::to_san(before, history.moves().back()));
}

}  // namespace sixfold::server::bridges
