#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

#include "engine-core/rubik/small/coordinate.hpp"
#include "engine-core/rubik/small/table_source.hpp"

namespace sixfold::rubik::small {

struct TableShape {
  std::string_view name;
  int entries;
  /// The greatest depth that is recorded. Anything deeper reads as one more.
  int horizon;
  std::vector<int> goals{0};
};

/// How many moves each state is from a goal. Four bits hold the depth itself. Two bits hold it
/// modulo 3, which is enough when a neighbour's depth is known.
template <int Bits>
class PruningTable {
 public:
  /// Loads the table, or fills it breadth first and saves it, unless it is ready. False if
  /// cancelled. `neighbours(index, reach)` calls `reach` with each index one move from `index`.
  template <class Neighbours>
  bool prepare(TableSource& source, const TableShape& shape, Neighbours neighbours) {
    horizon_ = shape.horizon;
    if (bytes_.empty()) {
      if (!source.report()) return false;
      const int words = (shape.entries + per_word - 1) / per_word;
      const std::size_t size = words * sizeof(std::uint64_t);
      auto bytes = source.load(shape.name, size);
      if (!bytes) {
        bytes.emplace(size + TableSource::checksum_size, std::byte{0xFF});
        if (!fill(bytes->data(), words, source, shape, neighbours)) return false;
        source.save(shape.name, *bytes);
      }
      bytes_ = std::move(*bytes);
    }
    source.finish_table();
    return true;
  }

  void prefetch(unsigned index) const { __builtin_prefetch(&bytes_[index / per_byte]); }

  [[nodiscard]] int depth(int index) const
    requires(Bits == 4)
  {
    return std::min(entry(index), horizon_ + 1);
  }

  /// The depth of a state that is one move from a state of depth `known`.
  [[nodiscard]] int depth_beside(int index, int known) const
    requires(Bits == 2)
  {
    const int found = entry(index);
    return found == beyond ? horizon_ + 1 : known - 1 + (found + 46 - known) % 3;
  }

  /// The greatest depth that the entry allows. It is nearly always the true one, as each level is
  /// many times larger than the last.
  [[nodiscard]] int likely_depth(int index) const { return depth_beside(index, horizon_ - 1); }

  /// The true depth, found by walking down to the goal. `step(state, move)` gives a neighbour, and
  /// `taken` hears the moves of the way.
  template <class State, class Index, class Step, class Taken = void (*)(int)>
  int descend(State state, int moves, Index index, Step step, Taken taken = [](int) {}) const {
    int level = entry(index(state));
    if (level == beyond) return horizon_ + 1;
    int depth = 0;
    for (int move = 0; move < moves; ++move) {
      const State next = step(state, move);
      if (entry(index(next)) != (level + 2) % 3) continue;
      taken(move);
      state = next;
      level = (level + 2) % 3;
      ++depth;
      move = -1;
    }
    return depth;
  }

 private:
  static_assert(std::endian::native == std::endian::little);
  static constexpr int beyond = (1 << Bits) - 1;
  static constexpr int per_byte = 8 / Bits;
  static constexpr int per_word = 64 / Bits;

  [[nodiscard]] int entry(unsigned index) const {
    return std::to_integer<int>(bytes_[index / per_byte]) >> index % per_byte * Bits & beyond;
  }

  /// Without a branch, since whether an entry is new cannot be predicted.
  static void record(std::byte* bytes, unsigned index, int code) {
    const unsigned shift = index % per_byte * Bits;
    const int fresh =
        ((std::to_integer<int>(bytes[index / per_byte]) >> shift & beyond) + 1) >> Bits;
    bytes[index / per_byte] ^= static_cast<std::byte>(fresh * (beyond ^ code) << shift);
  }

  /// The lowest bit of each entry of a word that equals `code`.
  static std::uint64_t matches(const std::byte* bytes, int word, int code) {
    constexpr std::uint64_t lowest = ~std::uint64_t{0} / beyond;
    std::uint64_t differing = 0;
    std::memcpy(&differing, bytes + word * sizeof differing, sizeof differing);
    differing ^= lowest * code;
    for (int shift = 1; shift < Bits; shift *= 2) differing |= differing >> shift;
    return ~differing & lowest;
  }

  template <class Neighbours>
  static bool fill(std::byte* bytes, int words, const TableSource& source, const TableShape& shape,
                   Neighbours neighbours) {
    constexpr int states_between_reports = 1 << 14;
    for (const int goal : shape.goals) record(bytes, goal, 0);
    int expanded = 0;
    for (int depth = 0; depth < shape.horizon; ++depth) {
      const auto reach = [bytes, code = (depth + 1) % beyond](int index) {
        record(bytes, index, code);
      };
      const auto report = [&](int word) {
        // The last levels take nearly all of the time.
        const double share = (depth + static_cast<double>(word) / words) / shape.horizon;
        return source.report(share * share * share * share);
      };
      if (!report(0)) return false;
      for (int word = 0; word < words; ++word) {
        for (auto found = matches(bytes, word, depth % beyond); found != 0; found &= found - 1) {
          neighbours(word * per_word + std::countr_zero(found) / Bits, reach);
          if (++expanded % states_between_reports == 0 && !report(word)) return false;
        }
      }
    }
    return true;
  }

  std::vector<std::byte> bytes_;
  int horizon_ = 0;
};

/// The greatest horizon that four bits allow.
inline constexpr int full_horizon = 14;

/// The neighbours in a table whose index is `row * columns.size() + column`.
template <class Rows, class Columns>
auto neighbours_in(const Rows& rows, const Columns& columns) {
  return [&rows, &columns, width = columns.size(), moves = columns.move_count()](int index,
                                                                                 auto reach) {
    const std::uint16_t* row = rows.moved(index / width);
    const std::uint16_t* column = columns.moved(index % width);
    for (int move = 0; move < moves; ++move) reach(row[move] * width + column[move]);
  };
}

}  // namespace sixfold::rubik::small
