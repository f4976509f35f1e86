#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine-core/rubik/small/orbit.hpp"

namespace sixfold::rubik::small {

/// Numbers the values that one aspect of a cube takes under some moves, the solved value being 0,
/// and tabulates the moves on those numbers. `then(State, State)` applies a move.
template <class State>
class Coordinate {
 public:
  /// Equal for two states just when they agree in the aspect.
  using Key = int (*)(const State&);

  /// Keys are less than `keys`, and at most 65,535 of them can be reached.
  Coordinate(const State& solved, const std::vector<State>& moves, int keys, Key key)
      : key_(key), width_(moves.size()), numbers_(keys, unreached) {
    numbers_[key(solved)] = 0;
    samples_.push_back(solved);
    for (std::size_t value = 0; value < samples_.size(); ++value) {
      for (const State& move : moves) {
        const State next = then(samples_[value], move);
        std::uint16_t& number = numbers_[key(next)];
        if (number == unreached) {
          number = static_cast<std::uint16_t>(samples_.size());
          samples_.push_back(next);
        }
        moved_.push_back(number);
      }
    }
  }

  [[nodiscard]] int size() const { return static_cast<int>(samples_.size()); }
  [[nodiscard]] int move_count() const { return static_cast<int>(width_); }
  [[nodiscard]] bool reaches(const State& state) const {
    return numbers_[key_(state)] != unreached;
  }
  [[nodiscard]] int of(const State& state) const {
    assert(reaches(state));
    return numbers_[key_(state)];
  }
  /// A state that has this value.
  [[nodiscard]] const State& sample(int value) const { return samples_[value]; }
  /// What each move makes of `value`.
  [[nodiscard]] const std::uint16_t* moved(int value) const { return &moved_[value * width_]; }

 private:
  static constexpr std::uint16_t unreached = 0xFFFF;

  Key key_;
  std::size_t width_;
  std::vector<std::uint16_t> numbers_;
  std::vector<State> samples_;
  std::vector<std::uint16_t> moved_;
};

/// Sorts values into classes of those that up to 16 symmetries turn into each other.
class SymmetryClasses {
 public:
  struct Member {
    std::uint32_t number : 28;   ///< Of the class.
    std::uint32_t symmetry : 4;  ///< Turns the value into its class's representative.
  };

  SymmetryClasses() = default;

  /// `sources(value)` gives, for each symmetry, the value that it turns into `value`. It gives none
  /// for a value that never occurs.
  template <class Sources>
  SymmetryClasses(int values, Sources sources) : members_(values) {
    std::vector<bool> seen(values);
    for (int value = 0; value < values; ++value) {
      if (seen[value]) continue;
      const std::vector<int> found = sources(value);
      if (found.empty()) continue;
      unsigned stabilisers = 0;
      for (std::uint32_t symmetry = 0; symmetry < found.size(); ++symmetry) {
        const int source = found[symmetry];
        if (source == value && symmetry != 0) stabilisers |= 1U << symmetry;
        if (!seen[source]) members_[source] = {static_cast<std::uint32_t>(size()), symmetry};
        seen[source] = true;
      }
      representatives_.push_back(value);
      stabilisers_.push_back(static_cast<std::uint16_t>(stabilisers));
    }
  }

  [[nodiscard]] int size() const { return static_cast<int>(representatives_.size()); }
  const Member& operator[](int value) const { return members_[value]; }
  [[nodiscard]] int representative(int number) const { return representatives_[number]; }
  /// A bit for each symmetry but the identity that leaves the representative as it is.
  [[nodiscard]] unsigned stabilisers(int number) const { return stabilisers_[number]; }

 private:
  std::vector<Member> members_;
  std::vector<int> representatives_;
  std::vector<std::uint16_t> stabilisers_;
};

}  // namespace sixfold::rubik::small
