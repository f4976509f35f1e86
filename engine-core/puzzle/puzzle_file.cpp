#include "engine-core/puzzle/puzzle_file.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <ranges>

#include "engine-core/base/text.hpp"
#include "engine-core/base/try.hpp"
#include "engine-core/base/utf8.hpp"

namespace sixfold::puzzle {
namespace {

constexpr std::array<std::string_view, 1> header_key{"fen"};
constexpr int least_rating = 100;
constexpr int most_rating = 4000;
constexpr std::size_t max_theme_bytes = 32;
constexpr std::size_t max_source_bytes = 200;

/// Such as "1.50E+03" or "1,5e3".
std::optional<int> read_scientific(std::string cell) {
  std::ranges::replace(cell, ',', '.');
  double value = 0;
  const char* const end = std::to_address(cell.end());
  const auto read = std::from_chars(cell.data(), end, value, std::chars_format::scientific);
  if (read.ptr != end || std::isnan(value) || value < 0 || value > most_rating) return std::nullopt;
  return static_cast<int>(std::lround(value));
}

/// A spreadsheet may write 1500 as "1,500", "1.500", "1 500" or "1500.00". The range leaves each
/// with one meaning.
Result<int> read_rating(std::string_view cell) {
  std::string digits;
  std::size_t mark = 0;  // Where the last run of digits begins.
  for (const char c : cell) {
    if (c >= '0' && c <= '9') {
      digits += c;
    } else if (std::string_view(".,' \xC2\xA0\xE2\x80\xAF\x99").contains(c)) {
      mark = digits.size();
    } else {
      digits.clear();
      break;
    }
  }
  if (mark > 0 && mark <= digits.size() && (mark > 1 || digits.size() != 4)) digits.resize(mark);
  const auto rating = digits.empty() ? read_scientific(std::string(cell)) : parse_int(digits);
  if (rating >= least_rating && rating <= most_rating) return *rating;
  return refuse(ErrorCode::invalid_file, "the rating must be 100 to 4000, not " + quote(cell));
}

Result<std::vector<std::string>> read_themes(std::string_view cell) {
  std::vector<std::string> themes;
  for (const std::string_view theme : words(cell)) {
    const auto is_plain = [](unsigned char c) { return c < 128 && std::isalnum(c) != 0; };
    if (theme.size() > max_theme_bytes || !std::ranges::all_of(theme, is_plain)) {
      return refuse(ErrorCode::invalid_file,
                    "a theme is up to 32 letters and digits, not " + quote(theme));
    }
    if (!std::ranges::contains(themes, theme)) themes.emplace_back(theme);
  }
  return themes;
}

/// Text that has been through a web page has no-break spaces.
std::string with_plain_spaces(std::string_view cell) {
  constexpr std::string_view no_break = "\xC2\xA0";
  std::string text(cell);
  for (auto at = text.find(no_break); at != std::string::npos; at = text.find(no_break, at)) {
    text.replace(at, no_break.size(), " ");
  }
  return text;
}

}  // namespace

PuzzleReader::PuzzleReader(std::istream& text) : csv_(text, header_key) {
  if (csv_.header().empty()) return;
  const auto column = [this](std::string_view name) { return csv_.column({&name, 1}); };
  position_ = column("fen");
  moves_ = column("moves");
  rating_ = column("rating");
  themes_ = column("themes");
  address_ = column("gameurl");
  rules_ = column("rules");
  sides_ = column("sides");
  source_ = column("source");
}

Result<PuzzleReader> PuzzleReader::open(std::istream& text) {
  PuzzleReader reader(text);
  if (reader.moves_ && reader.rating_) return reader;
  return refuse(ErrorCode::invalid_file,
                std::string("the header has no column ") + (reader.moves_ ? "Rating" : "Moves"));
}

std::optional<Result<Puzzle>> PuzzleReader::next() {
  return csv_.next().transform([this](const Result<CsvReader::Row>& row) {
    return row.and_then([this](const CsvReader::Row& cells) { return read(cells); });
  });
}

Result<Puzzle> PuzzleReader::read(const CsvReader::Row& row) const {
  const auto cell = [&](Column column) {
    return column && *column < row.size() ? std::string_view(row[*column]) : std::string_view();
  };
  if (row.size() <= std::max({position_, moves_, rating_})) {
    return refuse(ErrorCode::invalid_file, "the line lacks its FEN, Moves or Rating");
  }
  Puzzle puzzle{.sides = std::string(cell(sides_)), .position = with_plain_spaces(cell(position_))};
  if (!cell(rules_).empty()) puzzle.rules = cell(rules_);
  const std::string moves = with_plain_spaces(cell(moves_));
  for (const std::string_view move : words(moves)) puzzle.moves.emplace_back(move);
  TRY_ASSIGN(puzzle.rating, read_rating(cell(rating_)));
  TRY_ASSIGN(puzzle.themes, read_themes(with_plain_spaces(cell(themes_))));
  puzzle.source = to_clean_utf8(cut_to(cell(source_ ? source_ : address_), max_source_bytes));
  return checked(std::move(puzzle));
}

std::string file_line(const Puzzle& puzzle) {
  return puzzle.rules + ',' + puzzle.sides + ',' + csv_cell(puzzle.position) + ',' +
         spaced(puzzle.moves) + ',' + std::to_string(puzzle.rating) + ',' + spaced(puzzle.themes) +
         ',' + csv_cell(puzzle.source) + '\n';
}

}  // namespace sixfold::puzzle
