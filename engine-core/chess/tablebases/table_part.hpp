#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "engine-core/chess/tablebases/table_reader.hpp"

namespace sixfold::chess {

/// One compressed run of values in a table file. A file has one for each side to move that it
/// stores and, with pawns, for each file of the leading pawn from a to d.
///
/// The values lie in blocks of one size, as a canonical Huffman code of symbols. A symbol is a
/// value or a pair of symbols. One list has the number of values in each block, and a sparse index
/// has the block of every so many values.
class TablePart {
 public:
  explicit TablePart(std::uint64_t values) : values_(values) {}

  /// False if decoding could go astray.
  bool read_header(TableReader& reader);

  /// These note where a section lies, and skip it.
  void place_index(TableReader& reader);
  void place_sizes(TableReader& reader);
  void place_blocks(TableReader& reader);

  /// True if the index, the sizes and the number of values agree.
  [[nodiscard]] bool index_agrees(TableReader& reader) const;

  /// True if no block can make a decoder read past the end of the file. Needs `index_agrees`.
  [[nodiscard]] bool blocks_end_within(TableReader& reader, std::uint64_t file_bytes) const;

  [[nodiscard]] std::uint32_t largest_value() const { return largest_value_; }

  /// In a DTZ file, values may stand for entries of four lists. The bytes of an entry, or 0.
  [[nodiscard]] std::size_t map_width() const;

 private:
  bool read_code(TableReader& reader);
  bool measure_symbol(std::string_view pairs, std::size_t symbol, int depth);
  [[nodiscard]] bool block_holds(std::string_view block, std::uint64_t values) const;
  [[nodiscard]] std::uint64_t index_entries() const;

  std::uint64_t values_;
  std::uint32_t flags_ = 0;
  std::uint32_t block_bits_ = 0;  ///< Logarithms: of a block's bytes, and of the index's step.
  std::uint32_t step_bits_ = 0;   ///< 0 if all values are the same, and there are no blocks.
  std::uint64_t blocks_ = 0;
  std::uint64_t sizes_ = 0;  ///< The list of sizes may run on past the last block.
  std::uint32_t shortest_code_ = 0;
  std::vector<std::uint64_t> first_code_;  ///< Both by length, from the shortest.
  std::vector<std::uint32_t> first_symbol_;
  std::vector<std::uint32_t> symbol_values_;
  std::uint32_t largest_value_ = 0;
  std::uint64_t index_at_ = 0;
  std::uint64_t sizes_at_ = 0;
  std::uint64_t blocks_at_ = 0;
};

}  // namespace sixfold::chess
