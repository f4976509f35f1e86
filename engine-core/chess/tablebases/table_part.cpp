#include "engine-core/chess/tablebases/table_part.hpp"

#include <algorithm>

namespace sixfold::chess {
namespace {

constexpr std::uint32_t mapped_flag = 2;
constexpr std::uint32_t wide_map_flag = 16;
constexpr std::uint32_t constant_flag = 128;

constexpr std::uint32_t max_block_bits = 16;
constexpr std::uint32_t max_step_bits = 31;
constexpr std::uint32_t max_code_bits = 32;
constexpr std::uint32_t max_symbol_values = 256;

/// A symbol is two numbers of 12 bits: two symbols, or a value and this.
constexpr std::uint32_t no_symbol = 0xFFF;
constexpr std::size_t symbol_bytes = 3;
/// A block's number in four bytes, and a place in that block in two.
constexpr std::size_t index_entry_bytes = 6;
constexpr std::size_t size_bytes = 2;

std::uint64_t values_in_block(std::string_view sizes, std::uint64_t block) {
  return little_endian(sizes.substr(size_bytes * block, size_bytes)) + 1;
}

}  // namespace

bool TablePart::read_header(TableReader& reader) {
  flags_ = reader.number(1);
  if ((flags_ & constant_flag) != 0) {
    largest_value_ = reader.number(1);
    return true;
  }
  block_bits_ = reader.number(1);
  step_bits_ = reader.number(1);
  const std::uint32_t spare_sizes = reader.number(1);
  blocks_ = reader.number(4);
  sizes_ = blocks_ + spare_sizes;
  if (block_bits_ > max_block_bits || step_bits_ == 0 || step_bits_ > max_step_bits) return false;
  if (!read_code(reader)) return false;

  const std::string pairs = reader.take(symbol_bytes * symbol_values_.size());
  reader.skip(symbol_values_.size() % 2);
  for (std::size_t symbol = 0; symbol < symbol_values_.size(); ++symbol) {
    if (!measure_symbol(pairs, symbol, 0)) return false;
  }
  return true;
}

bool TablePart::read_code(TableReader& reader) {
  const std::uint32_t longest = reader.number(1);
  shortest_code_ = reader.number(1);
  if (shortest_code_ == 0 || shortest_code_ > longest || longest > max_code_bits) return false;
  first_symbol_.resize(longest - shortest_code_ + 1);
  for (std::uint32_t& symbol : first_symbol_) symbol = reader.number(2);
  const std::uint32_t symbols = reader.number(2);
  if (symbols > no_symbol) return false;
  symbol_values_.resize(symbols);

  // Longer codes have lower symbols and lower bits. Any bits at all must decode to some symbol.
  first_code_.resize(first_symbol_.size());
  for (std::size_t i = first_code_.size() - 1; i > 0; --i) {
    if (first_symbol_[i - 1] < first_symbol_[i]) return false;
    first_code_[i - 1] = (first_code_[i] + first_symbol_[i - 1] - first_symbol_[i]) / 2;
  }
  const std::uint64_t codes = std::uint64_t{1} << shortest_code_;
  return first_code_[0] < codes && first_symbol_[0] + codes - first_code_[0] <= symbols;
}

bool TablePart::measure_symbol(std::string_view pairs, std::size_t symbol, int depth) {
  if (symbol >= symbol_values_.size() || depth > int{max_symbol_values}) return false;
  if (symbol_values_[symbol] != 0) return true;
  const auto both = little_endian(pairs.substr(symbol_bytes * symbol, symbol_bytes));
  const auto left = static_cast<std::uint32_t>(both & no_symbol);
  const auto right = static_cast<std::uint32_t>(both >> 12);
  if (right == no_symbol) {
    largest_value_ = std::max(largest_value_, left);
    symbol_values_[symbol] = 1;
    return true;
  }
  if (!measure_symbol(pairs, left, depth + 1) || !measure_symbol(pairs, right, depth + 1)) {
    return false;
  }
  symbol_values_[symbol] = symbol_values_[left] + symbol_values_[right];
  return symbol_values_[symbol] <= max_symbol_values;
}

std::size_t TablePart::map_width() const {
  if ((flags_ & mapped_flag) == 0) return 0;
  return (flags_ & wide_map_flag) != 0 ? 2 : 1;
}

std::uint64_t TablePart::index_entries() const {
  return step_bits_ == 0 ? 0 : ((values_ - 1) >> step_bits_) + 1;
}

void TablePart::place_index(TableReader& reader) {
  index_at_ = reader.skip(index_entry_bytes * index_entries());
}

void TablePart::place_sizes(TableReader& reader) { sizes_at_ = reader.skip(size_bytes * sizes_); }

void TablePart::place_blocks(TableReader& reader) {
  reader.align(64);
  blocks_at_ = reader.skip(blocks_ << block_bits_);
}

bool TablePart::index_agrees(TableReader& reader) const {
  if (step_bits_ == 0) return true;
  const std::string sizes = reader.bytes_at(sizes_at_, size_bytes * sizes_);
  std::vector<std::uint64_t> starts{0};
  for (std::uint64_t block = 0; block < sizes_; ++block) {
    starts.push_back(starts.back() + values_in_block(sizes, block));
  }
  if (starts[blocks_] < values_) return false;

  // Each entry says where the value in the middle of its step lies.
  const std::string index = reader.bytes_at(index_at_, index_entry_bytes * index_entries());
  for (std::uint64_t i = 0; i < index_entries(); ++i) {
    const auto entry = std::string_view(index).substr(index_entry_bytes * i, index_entry_bytes);
    const std::uint64_t block = little_endian(entry.substr(0, 4));
    const std::uint64_t middle = (2 * i + 1) << (step_bits_ - 1);
    if (block > sizes_ || starts[block] + little_endian(entry.substr(4)) != middle) return false;
  }
  return true;
}

bool TablePart::block_holds(std::string_view block, std::uint64_t values) const {
  std::uint64_t code = 0;
  std::uint32_t length = 0;
  for (std::size_t i = 0; i < 8 * block.size(); ++i) {
    code = code << 1 | (static_cast<unsigned char>(block[i / 8]) >> (7 - i % 8) & 1U);
    if (++length < shortest_code_) continue;
    const std::size_t row = length - shortest_code_;
    if (code < first_code_[row]) continue;
    const std::uint64_t symbol = first_symbol_[row] + code - first_code_[row];
    if (symbol >= symbol_values_.size()) return false;
    if (symbol_values_[symbol] >= values) return true;
    values -= symbol_values_[symbol];
    code = 0;
    length = 0;
  }
  return false;
}

bool TablePart::blocks_end_within(TableReader& reader, std::uint64_t file_bytes) const {
  constexpr std::uint64_t read_ahead = 8;
  const std::string sizes = reader.bytes_at(sizes_at_, size_bytes * sizes_);
  const std::uint64_t longest = shortest_code_ + first_code_.size() - 1;
  for (std::uint64_t block = 0; block < blocks_; ++block) {
    const std::uint64_t start = blocks_at_ + (block << block_bits_);
    const std::uint64_t values = values_in_block(sizes, block);
    if (start + values * longest / 8 + read_ahead < file_bytes) continue;
    if (!block_holds(reader.bytes_at(start, std::size_t{1} << block_bits_), values)) return false;
  }
  return true;
}

}  // namespace sixfold::chess
