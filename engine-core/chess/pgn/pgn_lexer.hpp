#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <vector>

#include "engine-core/chess/pgn/pgn_input.hpp"

namespace sixfold::chess {

struct PgnToken {
  enum class Kind {
    tag,          ///< `name`, and its value in `text`.
    move_number,  ///< With its dots.
    move,         ///< Any other word of the movetext, however meaningless.
    glyph,        ///< `nag`, written as $14 or as a sign such as +=.
    comment,
    open,
    close,
    result,      ///< In its standard spelling.
    broken_tag,  ///< This and the next two have the reason in `text`.
    broken_comment,
    broken,
    end,
  };

  Kind kind = Kind::end;
  std::string text;
  std::string name;
  std::uint8_t nag = 0;
  bool after_blank_line = false;
  std::uint64_t line = 0;
  std::uint64_t end_offset = 0;
};

/// Cuts a PGN stream into tokens. Any input gives tokens, and each but `end` takes at least a byte.
class PgnLexer {
 public:
  /// A token's text is cut after `most_bytes`, though all of it is taken from the stream.
  PgnLexer(std::istream& stream, std::size_t most_bytes)
      : input_(stream), most_bytes_(most_bytes) {}

  PgnToken next();

 private:
  int skip_space();
  bool skip_wide_space();
  void skip_blanks();
  void keep(std::string& text, char c) const;
  std::string take_line();
  PgnToken read_token();
  PgnToken read_tag();
  bool closes_tag();
  PgnToken read_comment();
  PgnToken read_word();
  std::string take_word();
  void take_spaced_dots(std::string& number);
  void take_spaced_result(std::string& word);
  void detach_glyphs(std::string& move);
  PgnToken next_suffix();

  PgnInput input_;
  std::size_t most_bytes_;
  std::vector<std::string> suffixes_;  ///< The glyphs joined to the last move, from the right.
};

}  // namespace sixfold::chess
