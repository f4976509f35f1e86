#include "engine-core/chess/pgn/pgn_lexer.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "engine-core/base/text.hpp"
#include "engine-core/base/utf8.hpp"
#include "engine-core/chess/pgn/pgn_text.hpp"

namespace sixfold::chess {
namespace {

using Kind = PgnToken::Kind;

constexpr std::string_view digits = "0123456789";

constexpr auto glyphs = std::to_array<std::pair<std::string_view, std::uint8_t>>(
    {{"!", 1},   {"?", 2},   {"!!", 3},   {"??", 4},   {"!?", 5},  {"?!", 6},
     {"□", 7},   {"=", 10},  {"∞", 13},   {"+=", 14},  {"⩲", 14},  {"+/=", 14},
     {"=+", 15}, {"⩱", 15},  {"=/+", 15}, {"+/-", 16}, {"±", 16},  {"-/+", 17},
     {"∓", 17},  {"+-", 18}, {"+−", 18},  {"-+", 19},  {"−+", 19}, {"N", 146}});

constexpr auto results =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"1-0", "1-0"},
                                                                  {"1–0", "1-0"},
                                                                  {"1:0", "1-0"},
                                                                  {"0-1", "0-1"},
                                                                  {"0–1", "0-1"},
                                                                  {"0:1", "0-1"},
                                                                  {"1/2-1/2", "1/2-1/2"},
                                                                  {"1/2–1/2", "1/2-1/2"},
                                                                  {"1/2", "1/2-1/2"},
                                                                  {"½-½", "1/2-1/2"},
                                                                  {"½–½", "1/2-1/2"},
                                                                  {"0.5-0.5", "1/2-1/2"}});

/// Control characters count: files from DOS end in Ctrl-Z, and others are padded with zeros.
bool is_space(char c) { return static_cast<unsigned char>(c) <= ' '; }

bool ends_word(char c) { return is_space(c) || std::string_view("{}()[];$*").contains(c); }

bool is_number(std::string_view word) {
  return word.find_first_not_of("0123456789.") == std::string_view::npos && word != "0000";
}

/// Whether the text starts as [Name " does, after any white space.
bool opens_tag(std::string_view text) {
  text = trim(text);
  const auto value = text.find('"');
  if (!text.starts_with('[') || value == std::string_view::npos) return false;
  const auto name = trim(text.substr(1, value - 1));
  return !name.empty() && std::ranges::all_of(name, is_tag_name_character);
}

/// The longest sign such as +- that ends a move, or nothing. An N there is a promotion.
std::string_view sign_at_end(std::string_view move) {
  std::string_view longest;
  if (move.empty() || digits.contains(move.back())) return longest;
  for (const auto& [sign, nag] : glyphs) {
    const bool joins = sign.find_first_of("!?N") == std::string_view::npos;
    if (joins && sign.size() > longest.size() && move.ends_with(sign)) longest = sign;
  }
  return longest;
}

PgnToken classify(std::string word) {
  for (const auto& [spelling, result] : results) {
    if (word == spelling) return {.kind = Kind::result, .text = std::string(result)};
  }
  for (const auto& [sign, nag] : glyphs) {
    if (word == sign) return {.kind = Kind::glyph, .nag = nag};
  }
  if (word.starts_with('$')) {
    const int nag = parse_int(std::string_view(word).substr(1)).value_or(-1);
    if (nag < 0 || nag > 255)
      return {Kind::broken, quote(word) + " is not a glyph from $0 to $255"};
    return {.kind = Kind::glyph, .nag = static_cast<std::uint8_t>(nag)};
  }
  const bool number = is_number(word);
  return {number ? Kind::move_number : Kind::move, std::move(word)};
}

}  // namespace

PgnToken PgnLexer::next() {
  const bool after_blank_line = suffixes_.empty() && skip_space() >= 2;
  const std::uint64_t line = input_.line();
  PgnToken token = suffixes_.empty() ? read_token() : next_suffix();
  token.after_blank_line = after_blank_line;
  token.line = line;
  token.end_offset = input_.offset();
  return token;
}

/// Returns the number of line ends passed.
int PgnLexer::skip_space() {
  int line_ends = 0;
  while (!input_.at_end()) {
    if (input_.peek() == '%' && input_.at_line_start()) {
      take_line();
    } else if (is_space(input_.peek())) {
      if (input_.take() == '\n' && line_ends < 2) ++line_ends;
    } else if (!skip_wide_space()) {
      break;
    }
  }
  return line_ends;
}

/// A no-break space, a zero-width space, or a byte-order mark, which joined files have in mid-text.
bool PgnLexer::skip_wide_space() {
  return (input_.peek() & 0x80) != 0 &&
         (input_.skip("\u00A0") || input_.skip("\u200B") || input_.skip("\uFEFF"));
}

void PgnLexer::skip_blanks() {
  while (!input_.at_end() && (input_.skip(" ") || input_.skip("\t") || skip_wide_space())) {
  }
}

void PgnLexer::keep(std::string& text, char c) const {
  if (text.size() < most_bytes_) text += c;
}

std::string PgnLexer::take_line() {
  std::string text;
  while (!input_.at_end() && input_.peek() != '\n') keep(text, input_.take());
  return text;
}

PgnToken PgnLexer::read_token() {
  if (input_.at_end()) return {Kind::end};
  if (input_.peek() == '$' || !ends_word(input_.peek())) return read_word();
  switch (const char c = input_.take()) {
    case '[':
      return read_tag();
    case '{':
      return read_comment();
    case ';':
      return {Kind::comment, to_clean_utf8(take_line())};
    case '(':
      return {Kind::open};
    case ')':
      return {Kind::close};
    case '*':
      return {Kind::result, "*"};
    default:
      return {Kind::broken, quote({&c, 1}) + " closes nothing"};
  }
}

PgnToken PgnLexer::read_tag() {
  PgnToken tag{Kind::tag};
  skip_blanks();
  while (!input_.at_end() && is_tag_name_character(input_.peek())) keep(tag.name, input_.take());
  skip_blanks();
  if (!tag.name.empty() && input_.skip("\"")) {
    while (!input_.at_end() && input_.peek() != '\n') {
      if (closes_tag()) {
        while (input_.take() != ']') {
        }
        tag.text = to_clean_utf8(tag.text);
        return tag;
      }
      // A backslash at the very end, as in "C:\Games\"], escapes nothing.
      const bool escape =
          input_.looking_at("\\\\") || (input_.looking_at("\\\"") && !input_.looking_at("\\\"]\n"));
      if (escape) input_.take();
      keep(tag.text, input_.take());
    }
  }
  take_line();
  return {Kind::broken_tag, "the tag " + quote(tag.name) + " is not of the form [Name \"value\"]"};
}

/// Many programs leave the quotes inside a value bare, so only a quote before ] ends it.
bool PgnLexer::closes_tag() {
  constexpr std::size_t reach = 16;
  if (input_.peek() != '"') return false;
  const auto rest = input_.ahead(reach);
  const auto next = rest.find_first_not_of(" \t", 1);
  return next != std::string_view::npos && rest[next] == ']';
}

PgnToken PgnLexer::read_comment() {
  constexpr std::size_t reach = 128;
  std::string text;
  int line_ends = 0;  // Since the last visible character, and at most two.
  while (!input_.at_end()) {
    // Stopping at the next game keeps one lost brace from swallowing it.
    if (input_.at_line_start() &&
        (input_.looking_at("[Event \"") || (line_ends == 2 && opens_tag(input_.ahead(reach))))) {
      break;
    }
    const char c = input_.take();
    if (c == '}') return {Kind::comment, to_clean_utf8(text)};
    if (c == '\n' && line_ends < 2) ++line_ends;
    if (!is_space(c)) line_ends = 0;
    keep(text, c);
  }
  return {Kind::broken_comment, "a comment is never closed with }"};
}

PgnToken PgnLexer::read_word() {
  std::string word = take_word();
  if (word.ends_with('.') && is_number(word)) {
    take_spaced_dots(word);
  } else {
    take_spaced_result(word);
  }
  PgnToken token = classify(std::move(word));
  if (token.kind == Kind::move) detach_glyphs(token.text);
  return token;
}

std::string PgnLexer::take_word() {
  std::string word;
  bool numeric = true;
  do {
    if (skip_wide_space()) break;
    const char c = input_.skip("…") ? '.' : input_.take();
    keep(word, c);
    numeric = numeric && (c == '.' || digits.contains(c));
    // The move may follow its number without a space, as in 1.e4 and 12...0-0.
    if (numeric && c == '.' && !input_.looking_at(".") && word != "0.") break;
  } while (!input_.at_end() && !ends_word(input_.peek()));
  return word;
}

/// Makes one word of "1. ...", which numbers a move of Black's.
void PgnLexer::take_spaced_dots(std::string& number) {
  skip_blanks();
  while (input_.skip(".") || input_.skip("…")) keep(number, '.');
}

/// Makes one word of a result such as "1 - 0", if `word` is its start.
void PgnLexer::take_spaced_result(std::string& word) {
  constexpr std::size_t reach = 12;
  if (word.size() > reach || word.find_first_of("01½") != 0) return;
  const std::string rest = std::string(input_.ahead(reach + 1)) + ' ';
  for (std::size_t size = std::min(reach, rest.size() - 1); size > 0; --size) {
    if (!ends_word(rest[size])) continue;
    std::string whole = word + rest.substr(0, size);
    std::erase_if(whole, [](char c) { return c == ' ' || c == '\t'; });
    if (classify(whole).kind == Kind::result) {
      input_.skip(std::string_view(rest).substr(0, size));
      word = whole;
      return;
    }
  }
}

/// Takes a sign and marks off the end of a move such as Nf3!?+-, to be the next tokens.
void PgnLexer::detach_glyphs(std::string& move) {
  if (const auto sign = sign_at_end(move); !sign.empty()) {
    suffixes_.emplace_back(sign);
    move.resize(move.size() - sign.size());
  }
  const auto marks = move.find_last_not_of("!?") + 1;
  if (marks < move.size() && move.size() - marks <= 2) suffixes_.push_back(move.substr(marks));
  move.erase(marks);
}

PgnToken PgnLexer::next_suffix() {
  PgnToken token = classify(std::move(suffixes_.back()));
  suffixes_.pop_back();
  return token;
}

}  // namespace sixfold::chess
