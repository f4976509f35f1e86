#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine-core/cube/action.hpp"
#include "engine-core/cube/king_safety.hpp"

// What the move generator hands its moves to, singly or by whole sets of destinations.
namespace sixfold::cube::sinks {

/// The squares that a leaper reaches on the levels from two below it to two above.
using Leaps = Tables::Leaps;

/// `std::popcount` is a slow library call where the CPU may lack the instruction.
constexpr int count_bits(std::uint64_t bits) {
  constexpr std::uint64_t ones = ~std::uint64_t{0};
  bits -= (bits >> 1) & (ones / 3);
  bits = (bits & (ones / 5)) + ((bits >> 2) & (ones / 5));
  return static_cast<int>((((bits + (bits >> 4)) & (ones / 17)) * (ones / 255)) >> 56);
}

/// A sink that counts moves.
class Counter {
 public:
  void add(Action /*move*/) { ++count_; }
  void add_if(bool legal, Action /*move*/) { count_ += legal ? 1 : 0; }
  void add_line(Cell /*from*/, int /*heading*/, LineBits places) { count_ += byte_counts[places]; }
  /// A knight's squares on levels at different distances never coincide, so they share words.
  void add_knight_leaps(Cell /*from*/, const Leaps& to) {
    count_ += count_bits(to[0] | to[1] | to[2]) + count_bits(to[3] | to[4]);
  }
  void add_vicinity(Cell /*from*/, Vicinity steps) { count_ += count_bits(steps); }

  [[nodiscard]] int count() const { return count_; }

 private:
  static constexpr auto byte_counts = [] {
    std::array<int, 256> counts{};
    for (unsigned bits = 0; bits < counts.size(); ++bits) counts[bits] = count_bits(bits);
    return counts;
  }();

  int count_ = 0;
};

/// Calls `visit` with each cell among the leaps from a cell.
template <class Visit>
void for_each_leap(Cell from, const Leaps& leaps, Visit visit) {
  Cell first = (level_of(from) - Tables::leap_height) * level_size;
  for (const std::uint64_t squares : leaps) {
    for_each_bit(squares, [&](int square) { visit(first + square); });
    first += level_size;
  }
}

/// Calls `visit` with the cell at each of these places on a line through a cell.
template <class Visit>
void for_each_place(Cell from, int heading, LineBits places, Visit visit) {
  const int step = heading_steps[heading];
  const Cell origin = from - step * place_on(heading, from);
  for_each_bit(places, [&](int place) { visit(origin + step * place); });
}

/// Where the line through each cell along each heading meets the diagonal x = y = z.
inline constexpr auto main_diagonal_places = [] {
  std::array<std::array<std::uint8_t, heading_count>, cell_count> all{};
  for (int i = 0; i < edge; ++i) {
    const Point meeting{i, i, i};
    for (int heading = 0; heading < heading_count; ++heading) {
      for (int steps = 1 - edge; steps < edge; ++steps) {
        const Point p = meeting + headings[heading] * steps;
        if (on_board(p)) all[cell_at(p)][heading] |= 1U << place_on(heading, cell_at(meeting));
      }
    }
  }
  return all;
}();

/// A sink that lists moves.
class Lister {
 public:
  explicit Lister(std::vector<Action>& moves) : moves_(&moves) {}

  void add(Action move) { moves_->push_back(move); }
  void add_if(bool legal, Action move) {
    if (legal) add(move);
  }
  void add_line(Cell from, int heading, LineBits places) {
    for_each_place(from, heading, places, [&](Cell to) { add(Action::move(from, to)); });
  }
  void add_knight_leaps(Cell from, const Leaps& leaps) {
    for_each_leap(from, leaps, [&](Cell to) { add(Action::move(from, to)); });
  }
  void add_vicinity(Cell from, Vicinity steps) {
    for_each_bit(steps, [&](int i) { add(Action::move(from, from + vicinity_offsets[i])); });
  }

 private:
  std::vector<Action>* moves_;
};

/// A sink that passes on the moves that linked armies can make together.
template <class Sink>
class Linked {
 public:
  Linked(const LinkedMoveJudge& judge, Sink sink) : judge_(&judge), sink_(sink) {}

  void add(Action move) { sink_.add_if(judge_->allows(move), move); }
  void add_if(bool legal, Action move) {
    if (legal) add(move);
  }
  void add_line(Cell from, int heading, LineBits places) {
    if (judge_->unbound(from)) {
      sink_.add_line(from, heading, places & ~main_diagonal_places[from][heading]);
    } else {
      for_each_place(from, heading, places, [&](Cell to) { add(Action::move(from, to)); });
    }
  }
  void add_knight_leaps(Cell from, const Leaps& leaps) {
    for_each_leap(from, leaps, [&](Cell to) { add(Action::move(from, to)); });
  }
  void add_vicinity(Cell from, Vicinity steps) {
    for_each_bit(steps, [&](int i) { add(Action::move(from, from + vicinity_offsets[i])); });
  }

  [[nodiscard]] const Sink& sink() const { return sink_; }

 private:
  const LinkedMoveJudge* judge_;
  Sink sink_;
};

}  // namespace sixfold::cube::sinks
