#include "engine-core/base/csv.hpp"

#include <algorithm>

#include "engine-core/base/letter_case.hpp"
#include "engine-core/base/text.hpp"

namespace sixfold {
namespace {

constexpr std::string_view separators = "\t;,|";
constexpr std::size_t header_rows = 20;

/// Nothing if a quote is left open.
std::optional<CsvReader::Row> split_row(std::string_view text, char separator) {
  CsvReader::Row row(1);
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (quoted && text.substr(i, 2) == "\"\"") {
      row.back() += text[i++];
    } else if (c == '"' && (quoted || trim(row.back()).empty())) {
      quoted = !quoted;
    } else if (c == separator && !quoted) {
      row.emplace_back();
    } else {
      row.back() += c;
    }
  }
  if (quoted) return std::nullopt;
  for (std::string& cell : row) {
    if (const auto trimmed = trim(cell); trimmed.size() != cell.size()) cell = std::string(trimmed);
  }
  return row;
}

std::string column_name(std::string_view cell) {
  std::string name = lower_case(cell);
  std::erase_if(name, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
  return name;
}

}  // namespace

CsvReader::CsvReader(std::istream& text, std::span<const std::string_view> keys) : text_(text) {
  look_ahead(header_rows);
  std::size_t most_cells = 0;
  for (std::size_t line = 0; line < ahead_.size(); ++line) {
    for (const char separator : separators) {
      Row row =
          split_row(trim(ahead_[line]).empty() ? "" : ahead_[line], separator).value_or(Row());
      std::ranges::transform(row, row.begin(), column_name);
      if (row.size() > header_.size() && std::ranges::find_first_of(row, keys) != row.end()) {
        header_ = row;
        if (row.size() > 1) separator_ = separator;
      } else if (header_.empty() && row.size() > std::max<std::size_t>(most_cells, 1)) {
        most_cells = row.size();
        separator_ = separator;
      }
    }
    if (header_.empty()) continue;
    drop(line + 1);
    return;
  }
}

std::optional<std::size_t> CsvReader::column(std::span<const std::string_view> names) const {
  const auto found = std::ranges::find_first_of(header_, names);
  if (found == header_.end()) return std::nullopt;
  return found - header_.begin();
}

std::optional<Result<CsvReader::Row>> CsvReader::next() {
  while (look_ahead(1)) {
    row_line_ = dropped_ + 1;
    std::string text = ahead_.front();
    auto row = split_row(text, separator_);
    // A cell in quotes may run over several lines.
    std::size_t lines = 1;
    while (!row && text.size() <= max_row_bytes && lines < header_rows && look_ahead(lines + 1)) {
      text.append("\n").append(ahead_[lines++]);
      row = split_row(text, separator_);
    }
    const bool fits = text.size() <= max_row_bytes;
    drop(row && fits ? lines : 1);
    if (lines == 1 && !fits) return refuse(ErrorCode::too_large, "the line is over 16 KB");
    if (!row || !fits) return refuse(ErrorCode::invalid_file, "a quote is never closed");
    if (!std::ranges::all_of(*row, &std::string::empty)) return std::move(*row);
  }
  return std::nullopt;
}

bool CsvReader::look_ahead(std::size_t lines) {
  constexpr int end = std::istream::traits_type::eof();
  std::streambuf& bytes = *text_.rdbuf();
  while (ahead_.size() < lines && bytes.sgetc() != end) {
    std::string& line = ahead_.emplace_back();
    int c = bytes.sbumpc();
    for (; c != end && c != '\n' && c != '\r'; c = bytes.sbumpc()) {
      if (line.size() <= max_row_bytes) line += static_cast<char>(c);
    }
    if (c == '\r' && bytes.sgetc() == '\n') bytes.sbumpc();
  }
  return ahead_.size() >= lines;
}

void CsvReader::drop(std::size_t lines) {
  ahead_.erase(ahead_.begin(), ahead_.begin() + static_cast<std::ptrdiff_t>(lines));
  dropped_ += lines;
}

std::string csv_cell(std::string_view text) {
  if (text.find_first_of(",\"\r\n") == std::string_view::npos) return std::string(text);
  std::string cell = "\"";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

}  // namespace sixfold
