#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <optional>

#include "engine-core/chess/pgn/pgn.hpp"
#include "engine-core/chess/pgn/pgn_lexer.hpp"

namespace sixfold::chess {

// The limits of one game. A file may hold any number of games.
constexpr std::size_t max_pgn_game_bytes = 1 << 20;
constexpr std::size_t max_pgn_tags = 256;
constexpr std::size_t max_pgn_nesting = 128;

/// Reads the games of a PGN stream one by one, and holds no more than one in memory.
class PgnReader {
 public:
  explicit PgnReader(std::istream& stream);

  /// The next game, or nothing at the end of the stream. A refusal names the game by its number,
  /// with the line and the move at fault, and the call after it reads the game after that one.
  std::optional<Result<PgnGame>> next();

 private:
  /// Where the game under way ends, which is known without understanding its moves.
  struct Extent {
    std::uint64_t start_offset = 0;
    bool has_tags = false;
    bool has_movetext = false;
    bool has_moves = false;
    bool has_result = false;
    std::size_t depth = 0;
  };

  [[nodiscard]] bool at_game_end() const;
  [[nodiscard]] bool at_stray_text() const;
  [[nodiscard]] bool past_limit() const;
  PgnToken take();
  void skip_stray_text();
  Result<std::string> read_tags();
  Result<void> read_movetext(PgnGame& game);
  Result<PgnGame> read_game();

  PgnLexer lexer_;
  PgnToken token_;
  PgnTags tags_;
  Extent extent_;
  std::uint64_t game_number_ = 0;
  std::uint64_t line_ = 1;    ///< Of the last token taken.
  std::uint64_t offset_ = 0;  ///< Just after it.
};

}  // namespace sixfold::chess
