#pragma once

#include <array>
#include <bit>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

namespace sixfold::cube {

/// One of the six sides, counted from 1 in turn order.
using Side = int;

constexpr int side_count = 6;
constexpr std::array<Side, side_count> all_sides = {1, 2, 3, 4, 5, 6};

/// The side `steps` places later in the order 1 to 6, wrapping.
constexpr Side side_after(Side side, int steps = 1) { return (side - 1 + steps) % side_count + 1; }

constexpr std::string_view side_name(Side side) {
  constexpr std::array<std::string_view, side_count> names = {"White", "East", "North",
                                                              "Black", "West", "South"};
  return names[side - 1];
}

constexpr std::optional<Side> side_of_digit(char digit) {
  if (digit < '1' || digit > '6') return std::nullopt;
  return digit - '0';
}

constexpr char digit_of(Side side) { return static_cast<char>('0' + side); }

/// A value for each side.
template <class T>
struct PerSide {
  std::array<T, side_count> values{};

  constexpr T& operator[](Side side) { return values[side - 1]; }
  constexpr const T& operator[](Side side) const { return values[side - 1]; }
  bool operator==(const PerSide&) const = default;
};

class SideSet {
 public:
  constexpr SideSet() = default;
  constexpr SideSet(std::initializer_list<Side> sides) {
    for (const Side side : sides) insert(side);
  }

  /// Reads digits such as "135", in any order, each at most once.
  static constexpr std::optional<SideSet> parse(std::string_view digits) {
    SideSet sides;
    for (const char digit : digits) {
      const auto side = side_of_digit(digit);
      if (!side || sides.contains(*side)) return std::nullopt;
      sides.insert(*side);
    }
    return sides;
  }

  [[nodiscard]] constexpr bool contains(Side side) const { return ((bits_ >> side) & 1) != 0; }
  [[nodiscard]] constexpr bool empty() const { return bits_ == 0; }
  [[nodiscard]] constexpr int size() const { return std::popcount(bits_); }
  constexpr void insert(Side side) { bits_ |= 1U << side; }
  constexpr void erase(Side side) { bits_ &= ~(1U << side); }

  /// The member that follows `side` in turn order. The set must not be empty.
  [[nodiscard]] constexpr Side next_after(Side side) const {
    const unsigned later = bits_ & (~1U << side);
    return std::countr_zero(later != 0 ? later : bits_);
  }

  /// The members as rising digits, such as "135".
  [[nodiscard]] std::string text() const {
    std::string digits;
    for (const Side side : all_sides) {
      if (contains(side)) digits += digit_of(side);
    }
    return digits;
  }

  friend constexpr SideSet operator&(SideSet left, SideSet right) {
    left.bits_ &= right.bits_;
    return left;
  }
  bool operator==(const SideSet&) const = default;

 private:
  unsigned bits_ = 0;  ///< Bit n stands for side n.
};

}  // namespace sixfold::cube
