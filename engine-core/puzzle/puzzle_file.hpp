#pragma once

#include <istream>
#include <optional>

#include "engine-core/base/csv.hpp"
#include "engine-core/puzzle/puzzle.hpp"

namespace sixfold::puzzle {

/// Reads Lichess's CSV of puzzles, a line at a time. It needs the columns FEN, Moves and Rating,
/// and takes Themes and GameUrl. Sixfold's own files add Rules, Sides and Source.
class PuzzleReader {
 public:
  /// Refuses text that is not such a file. `text` must be UTF-8, and outlive the reader.
  static Result<PuzzleReader> open(std::istream& text);

  /// A puzzle that has been `checked`, or why its line is refused; or nothing at the end.
  std::optional<Result<Puzzle>> next();

  [[nodiscard]] std::size_t line() const { return csv_.line(); }

 private:
  using Column = std::optional<std::size_t>;

  explicit PuzzleReader(std::istream& text);
  [[nodiscard]] Result<Puzzle> read(const CsvReader::Row& row) const;

  CsvReader csv_;
  // Lichess's earlier files have no header, and their columns in this order.
  Column position_ = 1;
  Column moves_ = 2;
  Column rating_ = 3;
  Column themes_ = 7;
  Column address_ = 8;
  Column rules_;
  Column sides_;
  Column source_;
};

constexpr std::string_view file_header = "Rules,Sides,FEN,Moves,Rating,Themes,Source\n";

/// A line for under `file_header`.
std::string file_line(const Puzzle& puzzle);

}  // namespace sixfold::puzzle
