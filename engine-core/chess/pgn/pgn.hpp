#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine-core/base/error.hpp"
#include "engine-core/chess/position.hpp"

// A game in Portable Game Notation. All text in it is UTF-8.
namespace sixfold::chess {

using PgnTags = std::vector<std::pair<std::string, std::string>>;

struct PgnMove;

/// The main line, or a variation.
struct PgnLine {
  std::string comment;  ///< Before the first move.
  std::vector<PgnMove> moves;
};

struct PgnMove {
  Move move = Move::null();
  std::vector<std::uint8_t> nags;        ///< Numeric annotation glyphs: 1 is !, 2 is ? and so on.
  std::optional<std::int64_t> clock_ms;  ///< The mover's time left, from [%clk 1:30:56].
  std::string comment;
  std::vector<PgnLine> variations;  ///< Each is played in place of this move.
};

struct PgnGame {
  Position start;
  PgnTags tags;  ///< In the order of the file.
  PgnLine main_line;
  std::string result = "*";  ///< Or "1-0", "0-1" or "1/2-1/2".

  [[nodiscard]] Position last_position() const;
};

/// The value of the tag with this name, in either case.
std::optional<std::string_view> find_tag(const PgnTags& tags, std::string_view name);

/// As `parse_move`, or the null move (--, Z0, 0000 or @@@@) of a side that is not in check.
Result<Move> parse_move_or_null(const Position& position, std::string_view text);

/// As `to_uci`, with 0000 for the null move.
std::string to_uci_or_null(Move move, Variant variant);

/// The game in export format, with an empty line after it. The Result, Variant, SetUp and FEN tags
/// are made from `result` and `start`. No tag or comment can break out of its quotes or braces.
std::string to_pgn(const PgnGame& game);

}  // namespace sixfold::chess
