#include "engine-core/chess/pgn/pgn_reader.hpp"

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "engine-core/base/letter_case.hpp"
#include "engine-core/base/text.hpp"
#include "engine-core/base/try.hpp"
#include "engine-core/chess/chess960.hpp"
#include "engine-core/chess/fen.hpp"
#include "engine-core/chess/notation.hpp"
#include "engine-core/chess/pgn/pgn_text.hpp"

namespace sixfold::chess {
namespace {

using Kind = PgnToken::Kind;

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::ranges::any_of(choices, [text](auto one) { return equal_ignoring_case(text, one); });
}

Result<Position> start_position(const PgnTags& tags) {
  const auto variant = trim(find_tag(tags, "Variant").value_or(""));
  auto fen = trim(find_tag(tags, "FEN").value_or(""));
  const bool chess960 = is_one_of(variant, {"chess960", "chess 960", "fischerandom",
                                            "fischerrandom", "fischer random", "freestyle"});
  if (!chess960 && !is_one_of(variant, {"", "?", "standard", "chess", "normal", "classical",
                                        "from position", "odds chess"})) {
    return refuse(ErrorCode::invalid_file, "the variant " + quote(variant) + " is not supported");
  }
  const bool shuffled = chess960 || implied_variant(fen) == Variant::chess960;
  if (fen.empty()) fen = start_fen;
  auto start = parse_fen(fen, shuffled ? Variant::chess960 : Variant::standard);
  if (!start) start.error().message.insert(0, "the FEN tag is refused: ");
  return start;
}

/// True of "1" and "12...", but not of a count, a year or dots alone.
bool numbers_a_move(std::string_view number) {
  constexpr std::size_t most_digits = 3;
  const auto digits = number.find('.');
  return number == "1" || (digits > 0 && digits <= most_digits);
}

/// Whether the word has the form of a move, legal or not.
bool spells_a_move(std::string_view word) {
  const auto move = parse_move(parse_fen(start_fen, Variant::standard).value(), word);
  return move || move.error().code == ErrorCode::illegal_action;
}

void append_words(std::string& comment, std::string_view more) {
  for (const auto word : words(more)) {
    if (!comment.empty()) comment += ' ';
    comment += word;
  }
}

/// Moves each clock time out of its move's comment, once that is whole.
void read_clocks(PgnLine& line) {
  for (PgnMove& move : line.moves) {
    move.clock_ms = take_clock(move.comment);
    if (move.clock_ms) append_words(move.comment, std::exchange(move.comment, ""));
    for (PgnLine& variation : move.variations) read_clocks(variation);
  }
}

/// Grows a game's tree of moves from the tokens of its movetext.
class TreeBuilder {
 public:
  explicit TreeBuilder(PgnGame& game)
      : game_(game), open_{{&game.main_line, game.start, game.start}} {}

  Result<void> add(const PgnToken& token) {
    switch (token.kind) {
      case Kind::move:
        return add_move(token.text);
      case Kind::open:
        return open_variation();
      case Kind::close:
        if (open_.size() == 1) return refuse(ErrorCode::invalid_file, "')' closes nothing");
        open_.pop_back();
        break;
      case Kind::comment:
        add_comment(token.text);
        break;
      case Kind::glyph:
        if (PgnMove* move = last_move()) move->nags.push_back(token.nag);
        break;
      case Kind::result:
        // An asterisk does not take away a result that the tag gives.
        if (open_.size() == 1 && token.text != "*") game_.result = token.text;
        break;
      case Kind::broken:
      case Kind::broken_comment:
      case Kind::broken_tag:
        return refuse(ErrorCode::invalid_file, token.text);
      default:
        break;
    }
    return {};
  }

 private:
  struct OpenLine {
    PgnLine* line;    ///< Stays valid, as the lines around an open one do not grow.
    Position before;  ///< Before the last move, where a variation would start.
    Position now;
  };

  PgnMove* last_move() {
    auto& moves = open_.back().line->moves;
    return moves.empty() ? nullptr : &moves.back();
  }

  Result<void> add_move(std::string_view text) {
    // Marks that have come loose from their move.
    if (is_one_of(text, {"", "+", "++", "#", "e.p.", "e.p.+", "e.p", "ep", "ep+"})) return {};
    OpenLine& open = open_.back();
    const auto move = parse_move_or_null(open.now, text);
    if (!move) {
      return refuse(move.error().code, "move " + std::to_string(open.now.move_number()) +
                                           (open.now.turn() == white ? ". " : "... ") +
                                           move.error().message);
    }
    open.line->moves.push_back({.move = *move});
    open.before = std::exchange(open.now, open.now.after(*move));
    return {};
  }

  Result<void> open_variation() {
    PgnMove* move = last_move();
    if (move == nullptr) return refuse(ErrorCode::invalid_file, "a variation follows no move");
    if (open_.size() > max_pgn_nesting) {
      return refuse(ErrorCode::too_large,
                    "variations may nest at most " + std::to_string(max_pgn_nesting) + " deep");
    }
    const Position from = open_.back().before;
    open_.push_back({&move->variations.emplace_back(), from, from});
    return {};
  }

  void add_comment(std::string_view text) {
    PgnMove* move = last_move();
    append_words(move != nullptr ? move->comment : open_.back().line->comment, text);
  }

  PgnGame& game_;
  std::vector<OpenLine> open_;
};

std::unexpected<Error> too_long() {
  return refuse(ErrorCode::too_large,
                "a game may have at most " + std::to_string(max_pgn_game_bytes) + " bytes");
}

std::string players(const PgnTags& tags) {
  const auto white_name = find_tag(tags, "White").value_or("?");
  const auto black_name = find_tag(tags, "Black").value_or("?");
  if (white_name == "?" && black_name == "?") return "";
  return " (" + quote(white_name) + " - " + quote(black_name) + ")";
}

}  // namespace

PgnReader::PgnReader(std::istream& stream)
    : lexer_(stream, max_pgn_game_bytes), token_(lexer_.next()) {}

std::optional<Result<PgnGame>> PgnReader::next() {
  // What is left of a refused game.
  while (game_number_ > 0 && !at_game_end()) take();
  if (token_.kind == Kind::end) return std::nullopt;

  ++game_number_;
  tags_.clear();
  extent_ = {.start_offset = offset_};
  auto game = read_game();
  if (!game) {
    game.error().message = "game " + std::to_string(game_number_) + players(tags_) + ", line " +
                           std::to_string(line_) + ": " + game.error().message;
  } else if (!extent_.has_tags && !extent_.has_movetext) {
    return std::nullopt;  // Only comments and stray text were left in the file.
  }
  return game;
}

bool PgnReader::at_game_end() const {
  switch (token_.kind) {
    case Kind::end:
      return true;
    case Kind::tag:
      return extent_.has_movetext || (token_.after_blank_line && find_tag(tags_, token_.name));
    case Kind::broken_tag:
      return extent_.has_result || (extent_.has_movetext && token_.after_blank_line);
    case Kind::comment:
      return extent_.has_result && token_.after_blank_line;
    case Kind::move_number:
      // A game needs no result, and the next one no tags.
      return extent_.has_result || (extent_.has_moves && extent_.depth == 0 &&
                                    token_.after_blank_line && token_.text == "1.");
    case Kind::result:
      return false;
    default:
      return extent_.has_result;
  }
}

PgnToken PgnReader::take() {
  const Kind kind = token_.kind;
  const bool is_tag = kind == Kind::tag || kind == Kind::broken_tag;
  extent_.has_tags |= is_tag;
  extent_.has_movetext |= !is_tag && kind != Kind::comment;
  extent_.has_moves |= kind == Kind::move;
  extent_.has_result |= kind == Kind::result && extent_.depth == 0;
  if (kind == Kind::open) ++extent_.depth;
  if (kind == Kind::close && extent_.depth > 0) --extent_.depth;
  line_ = token_.line;
  offset_ = token_.end_offset;
  return std::exchange(token_, lexer_.next());
}

/// Whether the text that comes where a game could start is none, such as a heading or a rule.
bool PgnReader::at_stray_text() const {
  if (extent_.has_tags) return false;
  switch (token_.kind) {
    case Kind::move_number:
      return !numbers_a_move(token_.text);
    case Kind::move:
      return !spells_a_move(token_.text);
    case Kind::glyph:
    case Kind::open:
    case Kind::close:
    case Kind::broken:
      return true;
    default:
      return false;
  }
}

/// Goes on to the next tag, or to a line that starts a game without tags. An unclosed comment is
/// not passed over, as it may hide games.
void PgnReader::skip_stray_text() {
  const auto resumes = [this] {
    const Kind kind = token_.kind;
    if (kind == Kind::end || kind == Kind::tag || kind == Kind::broken_comment) return true;
    return token_.line > line_ &&
           (kind == Kind::broken_tag || (kind == Kind::move_number && token_.text == "1."));
  };
  do {
    take();
  } while (!resumes());
  extent_ = {.start_offset = offset_};
}

bool PgnReader::past_limit() const { return offset_ - extent_.start_offset > max_pgn_game_bytes; }

/// Returns the comments that stand before the movetext.
Result<std::string> PgnReader::read_tags() {
  std::string comment;
  while (!at_game_end()) {
    if (at_stray_text()) {
      skip_stray_text();
      comment.clear();
      if (game_number_ == 1 && token_.kind == Kind::end) {
        return refuse(ErrorCode::invalid_file, "the text has no tag and starts with no move");
      }
      continue;
    }
    if (token_.kind != Kind::tag && token_.kind != Kind::comment) break;
    PgnToken token = take();
    if (past_limit()) return too_long();
    if (token.kind == Kind::comment) {
      append_words(comment, token.text);
    } else if (tags_.size() == max_pgn_tags) {
      return refuse(ErrorCode::too_large,
                    "a game may have at most " + std::to_string(max_pgn_tags) + " tags");
    } else {
      tags_.emplace_back(std::move(token.name), std::move(token.text));
    }
  }
  return comment;
}

Result<void> PgnReader::read_movetext(PgnGame& game) {
  // Where both sides forfeit, 0-0 is the result if it comes last or cannot be castling.
  const bool forfeited = find_tag(tags_, "Result") == "0-0";
  for (TreeBuilder builder(game); !at_game_end();) {
    const PgnToken token = take();
    if (past_limit()) return too_long();
    if (forfeited && token.kind == Kind::move && token.text == "0-0" && extent_.depth == 0) {
      extent_.has_result = at_game_end() || !builder.add(token);
    } else if (auto added = builder.add(token); !added) {
      return added;
    }
  }
  if (extent_.depth > 0) return refuse(ErrorCode::invalid_file, "a variation is never closed");
  return {};
}

Result<PgnGame> PgnReader::read_game() {
  TRY_ASSIGN(auto comment, read_tags());
  TRY_ASSIGN(const auto start, start_position(tags_));
  PgnGame game{.start = start, .main_line = {.comment = std::move(comment)}};
  if (const auto result = find_tag(tags_, "Result").value_or("");
      is_one_of(result, {"1-0", "0-1", "1/2-1/2"})) {
    game.result = result;
  }

  TRY(read_movetext(game));
  read_clocks(game.main_line);
  game.tags = tags_;
  return game;
}

}  // namespace sixfold::chess
