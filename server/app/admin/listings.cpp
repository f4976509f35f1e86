#include "server/app/admin/listings.hpp"

#include <algorithm>
#include <chrono>
#include <format>

#include <boost/json/value.hpp>

namespace sixfold::server::admin {
namespace {

constexpr auto moment_keys =
    std::to_array<std::string_view>({"at", "closed", "created", "filed", "joined", "lease_ends",
                                     "seen", "since", "started", "until"});
constexpr std::size_t gap = 2;

std::string cell_of(const boost::json::value& value) {
  if (value.is_null()) return "";
  if (value.is_bool()) return value.get_bool() ? "yes" : "";
  return value.is_string() ? printable(value.get_string()) : std::to_string(value.as_int64());
}

}  // namespace

boost::json::array with_dates(boost::json::array objects) {
  for (auto& object : objects) {
    for (auto& field : object.as_object()) {
      if (!std::ranges::contains(moment_keys, std::string_view(field.key())) ||
          field.value().is_null())
        continue;
      const std::chrono::sys_seconds moment(std::chrono::seconds(field.value().as_int64() / 1000));
      field.value() = std::format("{:%FT%TZ}", moment);
    }
  }
  return objects;
}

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
