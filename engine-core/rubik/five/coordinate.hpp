#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engine-core/rubik/five/reading.hpp"

namespace sixfold::rubik::five {

/// One aspect of a cube as a number, and what the moves of a phase do to it. A value is either a
/// dense index itself, or a set of slots as bits, which `index` ranks.
class Coordinate {
 public:
  using Value = std::uint32_t;
  using Read = std::function<Value(const Reading&)>;
  /// What a move, by its number, makes of a value.
  using Action = std::function<Value(Value, int move)>;

  /// Of values below `count`.
  static Coordinate tabulated(int count, int moves, const Action& action, Read read);
  /// Of the sets of `members` of 16 or 24 slots, which `action` only permutes.
  static Coordinate subsets(int slots, int members, int moves, const Action& action, Read read);

  [[nodiscard]] int count() const { return count_; }
  [[nodiscard]] int move_count() const { return moves_; }
  [[nodiscard]] Value read(const Reading& reading) const { return read_(reading); }

  [[nodiscard]] Value index(Value value) const {
    return parts_ == 1 ? value : high_ranks_[value >> half] + low_ranks_[value % (1 << half)];
  }
  /// In the order of their indices.
  [[nodiscard]] std::vector<Value> values() const;

  [[nodiscard]] Value moved(Value value, int move) const {
    if (parts_ == 1) return table_[value * moves_ + move];
    Value result = 0;
    for (int part = 0; part < parts_; ++part) result |= row(value, part)[move];
    return result;
  }

  /// The index after each move. It may be written to `scratch`, which has room for that.
  const Value* successors(Value value, Value* scratch) const;

  /// Equal for moves that do the same.
  [[nodiscard]] std::uint64_t signature(int move) const { return signatures_[move]; }
  /// The same with only these moves, numbered anew.
  [[nodiscard]] Coordinate restricted(std::span<const int> moves) const;

 private:
  /// A set is moved in parts of this many bits, and ranked in two halves.
  static constexpr int part_bits = 6;
  static constexpr int half = orbit_size / 2;

  Coordinate(int count, int moves, int parts, Read read)
      : count_(count), moves_(moves), parts_(parts), read_(std::move(read)) {}

  void add_row(Value value, const Action& action);

  [[nodiscard]] const Value* row(Value value, int part) const {
    const Value bits = (value >> part * part_bits) % (1 << part_bits);
    return &table_[((part << part_bits) + bits) * static_cast<std::size_t>(moves_)];
  }

  int count_;
  int moves_;
  int parts_;
  int members_ = 0;
  Read read_;
  std::vector<Value> table_;  ///< By value, or by part and its bits, and then by move.
  std::vector<std::uint64_t> signatures_;
  std::vector<Value> high_ranks_;
  std::vector<std::uint16_t> low_ranks_;
};

/// The sets of `members` of `slots` bits, in ascending order.
std::vector<Coordinate::Value> all_subsets(int slots, int members);

}  // namespace sixfold::rubik::five
