#include "server/app/admin/layout.hpp"

#include <algorithm>

namespace sixfold::server::admin {
namespace {

constexpr std::size_t gap = 2;
constexpr std::size_t label_width = 10;

}  // namespace

std::string harmless(std::string_view text) {
  std::string shown;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (shown.ends_with('\xC2') && byte >= 0x80 && byte < 0xA0) {
      shown.back() = ' ';
    } else {
      shown += byte < ' ' || byte == 0x7F ? ' ' : letter;
    }
  }
  return shown;
}

std::string in_columns(std::vector<std::vector<std::string>> rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      row[i] = row[i].empty() ? "-" : harmless(row[i]);
      widths[i] = std::max(widths[i], row[i].size());
    }
  }
  std::string text;
  for (const auto& row : rows) {
    for (std::size_t i = 0; i + 1 < row.size(); ++i) {
      text.append(row[i]).append(widths[i] - row[i].size() + gap, ' ');
    }
    text.append(row.back()).append("\n");
  }
  return text;
}

std::string in_blocks(const std::vector<std::vector<std::string>>& rows) {
  std::string text;
  for (std::size_t row = 1; row < rows.size(); ++row) {
    if (row > 1) text += '\n';
    for (std::size_t i = 0; i < rows[row].size(); ++i) {
      if (rows[row][i].empty()) continue;
      std::string label = rows.front()[i];
      label.resize(label_width, ' ');
      text.append(label).append(harmless(rows[row][i])).append("\n");
    }
  }
  return text;
}

}  // namespace sixfold::server::admin
