#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

// How a wide beam chooses its next level.
namespace sixfold::rubik::five {

inline constexpr int no_turn = 0xFFFF;

/// How a node was reached.
struct Step {
  /// A node of the level before. With `no_turn`, a start times the number of choices, plus a
  /// choice.
  std::uint32_t parent;
  std::uint16_t turn;
  std::uint16_t cost;
  std::uint32_t mark = 0;  ///< Its state's place in `SeenStates`.
};

/// Keeps the cheapest steps into one level, and of equals the earliest.
class Selection {
 public:
  Selection(int width, int costs) : width_(width), counts_(costs), cutoff_(costs) {}

  /// Only a lower cost is worth offering.
  [[nodiscard]] int cutoff() const { return cutoff_; }

  void offer(Step step) {
    steps_.push_back(step);
    ++counts_[step.cost];
    ++below_;
    while (below_ >= width_) below_ -= counts_[--cutoff_];
  }

  /// The cheapest first.
  std::vector<Step> take() && {
    int start = 0;
    for (int& count : counts_) start += std::exchange(count, start);
    std::vector<Step> best(std::min(start, width_));
    for (const Step step : steps_) {
      if (counts_[step.cost] < width_) best[counts_[step.cost]++] = step;
    }
    return best;
  }

 private:
  int width_;
  std::vector<int> counts_;  ///< By cost.
  int cutoff_;
  int below_ = 0;
  std::vector<Step> steps_;
};

/// The states that have entered the beam, or been offered to its next level. One that was offered
/// in vain may be offered again later, when the beam has to climb. It forgets when it is full.
class SeenStates {
 public:
  explicit SeenStates(unsigned width) : marks_(std::bit_ceil(width * marks_per_width)) {}

  /// False if the state is known.
  bool offer(Step& step, std::uint64_t hash, std::size_t level) {
    step.mark = static_cast<std::uint32_t>((hash >> 32) * marks_.size() >> 32);
    const auto check = static_cast<std::uint32_t>(hash >> 8) & ~entered;
    std::uint32_t& mark = marks_[step.mark];
    const auto offered = static_cast<std::uint32_t>(check | level);
    return mark != (check | entered) && std::exchange(mark, offered) != offered;
  }

  void enter(Step step) { marks_[step.mark] |= entered; }

 private:
  static constexpr unsigned marks_per_width = 32;
  /// In the low byte of a mark, which otherwise has the level of the offer.
  static constexpr std::uint32_t entered = 0xFF;

  std::vector<std::uint32_t> marks_;
};

}  // namespace sixfold::rubik::five
