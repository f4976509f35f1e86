#include "engine-core/chess/pgn/pgn.hpp"

#include <algorithm>
#include <array>

#include "engine-core/base/letter_case.hpp"
#include "engine-core/base/text.hpp"
#include "engine-core/base/utf8.hpp"
#include "engine-core/chess/fen.hpp"
#include "engine-core/chess/notation.hpp"
#include "engine-core/chess/pgn/pgn_text.hpp"

namespace sixfold::chess {
namespace {

constexpr std::size_t line_width = 79;

std::string tag_line(std::string_view name, std::string_view value) {
  std::string line = name.empty() ? "[_" : "[";
  for (const char c : name) line += is_tag_name_character(c) ? c : '_';
  line += " \"";
  for (const char c : to_clean_utf8(value)) {
    if (c == '"' || c == '\\') line += '\\';
    line += c;
  }
  return line + "\"]\n";
}

std::string tag_section(const PgnGame& game) {
  constexpr std::array<std::string_view, 6> roster{"Event", "Site",  "Date",
                                                   "Round", "White", "Black"};
  constexpr std::array<std::string_view, 4> derived{"Result", "Variant", "SetUp", "FEN"};
  std::string text;
  for (const auto name : roster) {
    text += tag_line(name, find_tag(game.tags, name).value_or(name == "Date" ? "????.??.??" : "?"));
  }
  text += tag_line("Result", game.result);
  const bool chess960 = game.start.variant() == Variant::chess960;
  if (chess960) text += tag_line("Variant", "Chess960");
  if (const std::string fen = to_fen(game.start); chess960 || fen != start_fen) {
    text += tag_line("SetUp", "1") + tag_line("FEN", fen);
  }
  for (const auto& [name, value] : game.tags) {
    const auto same = [&name](std::string_view other) { return equal_ignoring_case(name, other); };
    if (std::ranges::none_of(roster, same) && std::ranges::none_of(derived, same)) {
      text += tag_line(name, value);
    }
  }
  return text;
}

/// Collects movetext as words with one space between them, for `wrap` to break into lines.
class Movetext {
 public:
  void add_line(Position position, const PgnLine& line) {
    add_comment(line.comment);
    bool interrupted = true;
    for (const PgnMove& step : line.moves) {
      if (position.turn() == white || interrupted) {
        add(std::to_string(position.move_number()) + (position.turn() == white ? "." : "..."));
      }
      add(to_san(position, step.move));
      for (const int nag : step.nags) add("$" + std::to_string(nag));
      add_comment(step.clock_ms ? clock_command(*step.clock_ms) + " " + step.comment
                                : step.comment);
      for (const PgnLine& variation : step.variations) {
        add("(");
        add_line(position, variation);
        text_ += ')';
      }
      interrupted = step.clock_ms || !step.comment.empty() || !step.variations.empty();
      position = position.after(step.move);
    }
  }

  void add(std::string_view word) {
    if (!text_.empty() && text_.back() != '(') text_ += ' ';
    text_ += word;
  }

  [[nodiscard]] std::string wrap() const {
    std::string lines;
    std::size_t line_start = 0;
    for (const auto word : words(text_)) {
      // At the start of a line, other readers take these words of a comment for an escape or a tag.
      const bool may_lead = word[0] != '%' && (word[0] != '[' || word.starts_with("[%"));
      if (lines.size() + 1 + word.size() > line_start + line_width && !lines.empty() && may_lead) {
        lines += '\n';
        line_start = lines.size();
      } else if (!lines.empty()) {
        lines += ' ';
      }
      lines += word;
    }
    return lines;
  }

 private:
  void add_comment(std::string_view comment) {
    std::string clean = to_clean_utf8(comment);
    // PGN has no escape for the closing brace.
    std::ranges::replace(clean, '}', ')');
    clean.erase(clean.find_last_not_of(' ') + 1);
    if (!clean.empty()) add("{" + clean.substr(clean.find_first_not_of(' ')) + "}");
  }

  std::string text_;
};

}  // namespace

Position PgnGame::last_position() const {
  Position position = start;
  for (const PgnMove& step : main_line.moves) position = position.after(step.move);
  return position;
}

std::optional<std::string_view> find_tag(const PgnTags& tags, std::string_view name) {
  for (const auto& tag : tags) {
    if (equal_ignoring_case(tag.first, name)) return tag.second;
  }
  return std::nullopt;
}

Result<Move> parse_move_or_null(const Position& position, std::string_view text) {
  constexpr std::array<std::string_view, 4> nulls{"--", "Z0", "0000", "@@@@"};
  if (std::ranges::none_of(nulls, [text](auto null) { return equal_ignoring_case(text, null); })) {
    return parse_move(position, text);
  }
  if (position.in_check()) {
    return refuse(ErrorCode::illegal_action, quote(text) + " is a null move in check");
  }
  return Move::null();
}

std::string to_uci_or_null(Move move, Variant variant) {
  return move == Move::null() ? "0000" : to_uci(move, variant);
}

std::string to_pgn(const PgnGame& game) {
  Movetext movetext;
  movetext.add_line(game.start, game.main_line);
  movetext.add(game.result);
  return tag_section(game) + "\n" + movetext.wrap() + "\n\n";
}

}  // namespace sixfold::chess
