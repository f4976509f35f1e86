#include "engine-core/rubik/five/coordinate.hpp"

#include <array>
#include <bit>

#include "engine-core/base/split_mix.hpp"

namespace sixfold::rubik::five {

std::vector<Coordinate::Value> all_subsets(int slots, int members) {
  std::vector<Coordinate::Value> sets;
  // Gosper's hack.
  for (Coordinate::Value set = (1U << members) - 1; set < 1U << slots;) {
    sets.push_back(set);
    const Coordinate::Value carried = set + (set & -set);
    set = carried | (set ^ carried) >> (std::countr_zero(set) + 2);
  }
  return sets;
}

Coordinate Coordinate::tabulated(int count, int moves, const Action& action, Read read) {
  Coordinate coordinate(count, moves, 1, std::move(read));
  coordinate.table_.reserve(static_cast<std::size_t>(count) * moves);
  for (int value = 0; value < count; ++value) coordinate.add_row(value, action);
  return coordinate;
}

Coordinate Coordinate::subsets(int slots, int members, int moves, const Action& action, Read read) {
  Coordinate coordinate(0, moves, (slots + part_bits - 1) / part_bits, std::move(read));
  coordinate.members_ = members;
  for (int part = 0; part < coordinate.parts_; ++part) {
    for (Value bits = 0; bits < 1 << part_bits; ++bits) {
      coordinate.add_row(bits << part * part_bits, action);
    }
  }
  std::array<std::uint16_t, orbit_size + 1> lows{};  // By their number of members.
  for (Value low = 0; low < 1 << half; ++low) {
    coordinate.low_ranks_.push_back(lows[std::popcount(low)]++);
  }
  for (Value high = 0; high < 1U << (slots - half); ++high) {
    coordinate.high_ranks_.push_back(coordinate.count_);
    if (std::popcount(high) <= members) coordinate.count_ += lows[members - std::popcount(high)];
  }
  return coordinate;
}

void Coordinate::add_row(Value value, const Action& action) {
  signatures_.resize(moves_);
  for (int move = 0; move < moves_; ++move) {
    table_.push_back(action(value, move));
    // A move that changes nothing has the signature 0.
    if (table_.back() != value) signatures_[move] += split_mix(value, table_.back());
  }
}

std::vector<Coordinate::Value> Coordinate::values() const {
  if (parts_ > 1) return all_subsets(half + std::countr_zero(high_ranks_.size()), members_);
  std::vector<Value> values(count_);
  for (int value = 0; value < count_; ++value) values[value] = value;
  return values;
}

const Coordinate::Value* Coordinate::successors(Value value, Value* scratch) const {
  const int moves = moves_;
  if (parts_ == 1) return &table_[static_cast<std::size_t>(value) * moves];
  const std::array rows{row(value, 0), row(value, 1), row(value, 2), row(value, parts_ - 1)};
  const Value* const highs = high_ranks_.data();
  const std::uint16_t* const lows = low_ranks_.data();
  for (int move = 0; move < moves; ++move) {
    scratch[move] = rows[0][move] | rows[1][move] | rows[2][move] | rows[3][move];
  }
  for (int move = 0; move < moves; ++move) {
    scratch[move] = highs[scratch[move] >> half] + lows[scratch[move] % (1 << half)];
  }
  return scratch;
}

Coordinate Coordinate::restricted(std::span<const int> moves) const {
  Coordinate result = *this;
  result.moves_ = static_cast<int>(moves.size());
  result.table_.clear();
  result.signatures_.clear();
  for (std::size_t start = 0; start < table_.size(); start += moves_) {
    for (const int move : moves) result.table_.push_back(table_[start + move]);
  }
  for (const int move : moves) result.signatures_.push_back(signatures_[move]);
  return result;
}

}  // namespace sixfold::rubik::five
