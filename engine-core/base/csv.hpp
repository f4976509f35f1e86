#pragma once

#include <cstddef>
#include <deque>
#include <istream>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine-core/base/error.hpp"

namespace sixfold {

/// Reads CSV as spreadsheets save it, a row at a time: with commas, semicolons, tabs or bars, any
/// line ends, and titles above the header. The text must be UTF-8.
class CsvReader {
 public:
  static constexpr std::size_t max_row_bytes = 16 * 1024;

  using Row = std::vector<std::string>;

  /// The header is the first row, of the first 20, in which a cell is one of `keys`.
  CsvReader(std::istream& text, std::span<const std::string_view> keys);

  /// Each column's name, in small letters and digits alone. Empty if there is no header.
  [[nodiscard]] const Row& header() const { return header_; }

  /// The first column with one of these names.
  [[nodiscard]] std::optional<std::size_t> column(std::span<const std::string_view> names) const;

  /// The next row that is not blank, with its cells trimmed; or nothing at the end. After a
  /// refusal it goes on with the next line.
  std::optional<Result<Row>> next();

  /// Where the last row began, from 1.
  [[nodiscard]] std::size_t line() const { return row_line_; }

 private:
  bool look_ahead(std::size_t lines);
  void drop(std::size_t lines);

  std::istream& text_;
  std::deque<std::string> ahead_;
  std::size_t dropped_ = 0;
  std::size_t row_line_ = 0;
  char separator_ = ',';
  Row header_;
};

/// A cell of CSV with commas, in quotes if it needs them.
std::string csv_cell(std::string_view text);

}  // namespace sixfold
