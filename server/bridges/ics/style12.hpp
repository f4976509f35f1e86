#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "engine-core/chess/position.hpp"

namespace sixfold::server::bridges::ics {

/// A board as an ICS describes it in one line.
struct Style12 {
  int game = 0;
  std::string squares;  ///< As for `diagram`.
  chess::Color turn = chess::white;
  /// Empty for a board that the laws of chess cannot lead to, as in some of the server's variants.
  std::optional<chess::Position> position;
  std::array<std::string, 2> players;
  std::array<int, 2> seconds{};
  bool playing = false;  ///< Not observing or examining.
  bool our_turn = false;
  bool flipped = false;
  int move_number = 1;    ///< Of the move to come.
  std::string last_move;  ///< In SAN; empty if there is none.
};

/// Reads a line that starts with <12>. Fields after the 31st are ignored.
Result<Style12> parse_style12(std::string_view line);

/// A legal move as an ICS takes it: e2e4, e7e8=q or o-o.
std::string move_text(chess::Move move);

}  // namespace sixfold::server::bridges::ics
