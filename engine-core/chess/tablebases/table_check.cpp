#include "engine-core/chess/tablebases/table_check.hpp"

#include <algorithm>
#include <span>

#include "engine-core/chess/tablebases/table_part.hpp"

namespace sixfold::chess {
namespace {

constexpr std::uint32_t wdl_magic = 0x5D23'E871;
constexpr std::uint32_t dtz_magic = 0xA50C'66D7;
constexpr std::uint64_t checksum_bytes = 16;
constexpr std::uint32_t largest_wdl_value = 4;

/// Reading the index of every larger file would make opening a six-piece set take minutes.
constexpr std::uint64_t max_bytes_to_check_index = 64 << 20;

std::unexpected<Error> damaged(std::string cause) {
  return refuse(ErrorCode::invalid_file, std::move(cause));
}

std::uint64_t choose(std::uint64_t n, std::uint64_t k) {
  std::uint64_t ways = 1;
  for (std::uint64_t i = 0; i < k; ++i) ways = ways * (n - i) / (i + 1);
  return ways;
}

/// Like pieces, which a position's number counts as one set of squares.
struct Group {
  PieceType type;
  std::uint64_t size;
};

/// From the pieces as a header lists them, in one half of each byte. Empty unless they are the
/// ending's own, with like pieces together.
std::vector<Group> groups_of(std::string_view list, int shift, const Material& material) {
  std::vector<Group> groups;
  std::vector<unsigned> seen;
  const auto code_at = [&](std::size_t i) {
    return static_cast<unsigned char>(list[i]) >> shift & 15U;
  };
  for (std::size_t i = 0; i < list.size();) {
    const unsigned code = code_at(i);
    if (code % 8 == 0 || code % 8 == 7 || std::ranges::count(seen, code) != 0) return {};
    seen.push_back(code);
    Group group{static_cast<PieceType>(code % 8 - 1), 0};
    for (; i < list.size() && code_at(i) == code; ++i) ++group.size;
    const auto& side = material.side(code < 8 ? white : black);
    if (group.size != (group.type == king ? 1U : side[group.type])) return {};
    groups.push_back(group);
  }
  return groups;
}

/// The placings of the leading pawns, when the one nearest the edge is on `file`.
std::uint64_t leading_pawn_placings(std::uint64_t pawns, int file) {
  std::uint64_t placings = 0;
  for (int rank = 0; rank < 6; ++rank) placings += choose(47 - 12 * file - 2 * rank, pawns - 1);
  return placings;
}

/// Reads how one part numbers its positions, and returns how many there are; 0 if it is unsound.
std::uint64_t count_positions(std::string_view header, int shift, const Material& material,
                              int file) {
  const std::size_t orders = header.size() - material.pieces();
  const std::vector<Group> all = groups_of(header.substr(orders), shift, material);
  if (all.empty()) return 0;
  const auto is_single = [](const Group& group) { return group.size == 1; };
  const auto is_pawns = [](const Group& group) { return group.type == pawn; };

  // The first pieces are placed together, without the board's symmetries.
  std::size_t leading = orders;
  std::uint64_t positions = 0;
  if (std::ranges::any_of(all, is_pawns)) {
    if (!std::ranges::all_of(std::span(all).first(leading), is_pawns)) return 0;
    positions = leading_pawn_placings(all[0].size, file);
    if (leading == 2 && all[0].size > all[1].size) return 0;
    if (leading == 2) positions *= choose(48 - all[0].size, all[1].size);
  } else {
    constexpr std::uint64_t placings_of_kings = 462;
    constexpr std::uint64_t placings_of_three = 31'332;
    leading = std::ranges::count_if(all, is_single) == 2 ? 2 : 3;
    if (!std::ranges::all_of(std::span(all).first(leading), is_single)) return 0;
    positions = leading == 2 ? placings_of_kings : placings_of_three;
  }
  std::uint64_t free_squares = square_count;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (i >= leading) positions *= choose(free_squares, all[i].size);
    free_squares -= all[i].size;
  }

  // The first bytes give the leading groups their places among the digits of the number.
  const auto place = [&](std::size_t i) {
    return static_cast<unsigned char>(header[i]) >> shift & 15U;
  };
  const std::size_t digits = orders + all.size() - leading;
  if (place(0) >= digits || (orders == 2 && (place(1) >= digits || place(1) == place(0)))) return 0;
  return positions;
}

/// Empty if the header is unsound.
std::vector<TablePart> read_parts(TableReader& reader, const TableFile& file) {
  const Material& material = file.material;
  const int pawn_sides =
      (material.side(white)[pawn] != 0 ? 1 : 0) + (material.side(black)[pawn] != 0 ? 1 : 0);
  const bool flagged_two_sided = (reader.number(1) & 1) != 0;
  const bool is_wdl = file.kind == TableKind::wdl;
  const bool two_sided = is_wdl && material.side(white) != material.side(black);
  if (is_wdl && flagged_two_sided != two_sided) return {};

  std::vector<TablePart> parts;
  for (int pawn_file = 0; pawn_file < (pawn_sides > 0 ? 4 : 1); ++pawn_file) {
    const std::string header = reader.take(material.pieces() + std::max(pawn_sides, 1));
    for (int shift = 0; shift <= (two_sided ? 4 : 0); shift += 4) {
      const std::uint64_t positions = count_positions(header, shift, material, pawn_file);
      if (positions == 0) return {};
      parts.emplace_back(positions);
    }
  }
  reader.align(2);
  for (TablePart& part : parts) {
    if (!part.read_header(reader)) return {};
    if (is_wdl && part.largest_value() > largest_wdl_value) return {};
  }
  return parts;
}

/// Skips the lists that DTZ values stand for. False if a value points outside the file.
bool skip_maps(TableReader& reader, std::span<const TablePart> parts, std::uint64_t file_bytes) {
  for (const TablePart& part : parts) {
    const std::size_t width = part.map_width();
    if (width == 0) continue;
    reader.align(width);
    for (int list = 0; list < 4; ++list) {
      const std::uint64_t start = reader.skip(width * reader.number(width));
      if (start + width * (part.largest_value() + 1) > file_bytes) return false;
    }
  }
  reader.align(2);
  return true;
}

}  // namespace

Result<TableTraits> check_table(std::istream& stream, const TableFile& file) {
  TableReader reader(stream);
  if (reader.number(4) != (file.kind == TableKind::wdl ? wdl_magic : dtz_magic)) {
    return damaged("it does not begin with the magic number of its kind");
  }
  const std::string size = "its size, " + std::to_string(file.bytes) + " bytes, ";
  if (file.bytes % 64 != checksum_bytes) return damaged(size + "is not that of a whole table");

  std::vector<TablePart> parts = read_parts(reader, file);
  if (parts.empty() || (file.kind == TableKind::dtz && !skip_maps(reader, parts, file.bytes))) {
    return damaged("its header does not describe a table of " + file.material.name());
  }
  for (TablePart& part : parts) part.place_index(reader);
  for (TablePart& part : parts) part.place_sizes(reader);
  for (TablePart& part : parts) part.place_blocks(reader);
  if (reader.offset() + checksum_bytes > file.bytes) {
    return damaged(size + "is less than its header calls for");
  }
  const auto is_wide = [](const TablePart& part) { return part.map_width() > 1; };
  const TableTraits traits{file.kind == TableKind::dtz && std::ranges::any_of(parts, is_wide)};
  if (file.bytes > max_bytes_to_check_index) return traits;
  for (const TablePart& part : parts) {
    if (!part.index_agrees(reader)) return damaged("its index does not agree with its blocks");
    if (!part.blocks_end_within(reader, file.bytes)) return damaged("a block does not decode");
  }
  return traits;
}

}  // namespace sixfold::chess
