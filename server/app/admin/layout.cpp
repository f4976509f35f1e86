#include "server/app/admin/layout.hpp"

#include <algorithm>
#include <format>
#include <vector>

#include <boost/json/value.hpp>

namespace sixfold::server::admin {
namespace {

constexpr std::size_t gap = 2;

std::string cell_of(const boost::json::value& value) {
  if (value.is_null()) return "";
  return value.is_string() ? printable(value.get_string()) : std::to_string(value.as_int64());
}

}  // namespace

std::string printable(std::string_view text) {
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

std::string in_columns(const boost::json::array& objects) {
  std::vector<std::vector<std::string>> rows(1);
  for (const auto& field : objects.front().as_object()) rows[0].emplace_back(field.key());
  for (const auto& object : objects) {
    auto& row = rows.emplace_back();
    for (const auto& field : object.as_object()) row.push_back(cell_of(field.value()));
    std::ranges::replace(row, "", "-");
  }
  std::vector<std::size_t> widths(rows[0].size());
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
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

std::string in_blocks(const boost::json::array& objects) {
  std::string text;
  for (const auto& object : objects) {
    if (!text.empty()) text += '\n';
    for (const auto& field : object.as_object()) {
      const std::string cell = cell_of(field.value());
      if (!cell.empty()) text += std::format("{:10}{}\n", field.key_c_str(), cell);
    }
  }
  return text;
}

}  // namespace sixfold::server::admin
