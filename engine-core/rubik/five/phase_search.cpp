#include "engine-core/rubik/five/phase_search.hpp"

#include <algorithm>
#include <bit>
#include <ranges>

#include "engine-core/rubik/five/selection.hpp"

namespace sixfold::rubik::five {
namespace {

using Value = Coordinate::Value;

constexpr int most_ends = 100;
constexpr int levels_after_first_end = 2;

/// `index_of` gives the index of a coordinate, by its number.
Value entry_of(const Term& term, const auto& index_of) {
  return term.layout.with_index(
      [&](auto index) { return index(index_of(term.first), index_of(term.second)); });
}

class PhaseSearch {
 public:
  PhaseSearch(const Phase& phase, SearchLimits limits, const std::function<bool(double)>& go_on)
      : phase_(phase),
        limits_(limits),
        go_on_(go_on),
        turns_(static_cast<int>(phase.turns.size())),
        stride_(phase.coordinates.size()),
        scratch_(stride_ * turns_),
        successors_(stride_),
        costs_(turns_),
        seen_(limits.width) {
    for (const Term& term : phase.terms) cost_count_ += UINT8_MAX * term.weight;
    for (int turn = 0; turn < turns_; ++turn) skipped_.push_back(skipped_after(turn));
  }

  std::vector<Partial> run(const std::vector<Partial>& partials) {
    auto waiting = partials.begin();
    int last = limits_.levels;
    for (int level = 0; level <= last && std::ssize(ends_) < most_ends; ++level) {
      Selection selection(limits_.width, cost_count_);
      for (std::size_t node = 0; node * stride_ < values_.size(); ++node) {
        if (node % nodes_between_reports == 0 &&
            !go_on_(level + static_cast<double>(node) / limits_.width)) {
          return {};
        }
        expand(node, selection);
      }
      for (; waiting != partials.end() && waiting->moves.size() == partials[0].moves.size() + level;
           ++waiting) {
        if (!go_on_(level)) return {};
        add_start(*waiting, selection);
        for (const Axis axis : phase_.rotations) add_start(waiting->rotated(axis), selection);
      }
      enter(std::move(selection).take());
      if (!ends_.empty()) last = std::min(last, level + levels_after_first_end);
    }
    return std::move(ends_);
  }

 private:
  static constexpr std::size_t nodes_between_reports = 2048;

  /// Turns about one axis commute, so they are made in one order only, and each layer's once.
  [[nodiscard]] std::vector<std::uint8_t> skipped_after(int last) const {
    std::vector<std::uint8_t> skipped;
    const Turn before = phase_.turns[last];
    for (int index = 0; index < turns_; ++index) {
      const Turn turn = phase_.turns[index];
      const bool same_face = turn.face == before.face;
      skipped.push_back((index < last && (same_face || turn.face == opposite(before.face))) ||
                        (same_face && turn.outer == before.outer && turn.inner == before.inner));
    }
    return skipped;
  }

  [[nodiscard]] std::uint64_t hash_of(const auto& index_of) const {
    std::uint64_t hash = 0;
    for (const Term& term : phase_.terms) {
      hash = (std::rotl(hash, 23) + entry_of(term, index_of) + 1) * 0x9E37'79B9'7F4A'7C15;
    }
    return hash;
  }

  void add_start(const Partial& partial, Selection& selection) {
    starts_.push_back(partial);
    Reading& reading = readings_.emplace_back(partial.cube);
    auto parent = static_cast<std::uint32_t>((starts_.size() - 1) * phase_.choices.size());
    for (const unsigned choice : phase_.choices) {
      reading.chosen = choice;
      for (std::size_t number = 0; number < stride_; ++number) {
        const Coordinate& coordinate = phase_.coordinates[number];
        scratch_[number] = coordinate.index(coordinate.read(reading));
      }
      const auto index_of = [&](int number) { return scratch_[number]; };
      int cost = 0;
      for (const Term& term : phase_.terms)
        cost += term.weight * term.costs[entry_of(term, index_of)];
      consider({parent++, no_turn, static_cast<std::uint16_t>(cost)}, selection, index_of);
    }
  }

  void expand(std::size_t node, Selection& selection) {
    const int turns = turns_;
    for (std::size_t number = 0; number < stride_; ++number) {
      successors_[number] = phase_.coordinates[number].successors(values_[node * stride_ + number],
                                                                  &scratch_[number * turns]);
    }
    std::uint16_t* const costs = costs_.data();
    std::fill_n(costs, turns, 0);
    for (const Term& term : phase_.terms) {
      term.layout.with_index([=, rows = successors_[term.first], columns = successors_[term.second],
                              table = term.costs, weight = term.weight](auto index) {
        for (int turn = 0; turn < turns; ++turn) {
          costs[turn] += weight * table[index(rows[turn], columns[turn])];
        }
      });
    }
    const int last = levels_.back()[node].turn;
    for (int turn = 0; turn < turns; ++turn) {
      if (costs[turn] >= selection.cutoff() || (last != no_turn && skipped_[last][turn] != 0)) {
        continue;
      }
      consider({static_cast<std::uint32_t>(node), static_cast<std::uint16_t>(turn), costs[turn]},
               selection, [&](std::size_t number) { return successors_[number][turn]; });
    }
  }

  void consider(Step step, Selection& selection, const auto& index_of) {
    if (step.cost == 0) {
      if (std::ssize(ends_) < most_ends) ends_.push_back(partial_after(step));
    } else if (step.cost < selection.cutoff() &&
               seen_.offer(step, hash_of(index_of), levels_.size())) {
      selection.offer(step);
    }
  }

  /// Makes these steps the present level.
  void enter(std::vector<Step> steps) {
    std::vector<Value> next;
    next.reserve(steps.size() * stride_);
    for (const Step step : steps) {
      seen_.enter(step);
      if (step.turn == no_turn) {
        Reading& reading = readings_[step.parent / phase_.choices.size()];
        reading.chosen = phase_.choices[step.parent % phase_.choices.size()];
        for (const Coordinate& coordinate : phase_.coordinates) {
          next.push_back(coordinate.read(reading));
        }
        continue;
      }
      const Value* value = &values_[step.parent * stride_];
      for (const Coordinate& coordinate : phase_.coordinates) {
        next.push_back(coordinate.moved(*value++, step.turn));
      }
    }
    values_ = std::move(next);
    levels_.push_back(std::move(steps));
  }

  [[nodiscard]] Partial partial_after(Step step) const {
    std::vector<int> path;
    for (auto level = levels_.rbegin(); step.turn != no_turn; step = (*level++)[step.parent]) {
      path.push_back(step.turn);
    }
    Partial partial = starts_[step.parent / phase_.choices.size()];
    for (const int turn : std::views::reverse(path)) partial.play(phase_.turns[turn]);
    return partial;
  }

  const Phase& phase_;
  SearchLimits limits_;
  const std::function<bool(double)>& go_on_;
  int turns_;
  std::size_t stride_;  ///< The number of coordinates.
  int cost_count_ = 1;
  std::vector<std::vector<std::uint8_t>> skipped_;  ///< By the last turn, and the next.
  std::vector<Partial> starts_;
  std::vector<Reading> readings_;  ///< Of the starts.
  std::vector<std::vector<Step>> levels_;
  std::vector<Value> values_;  ///< Of the last level's nodes.
  std::vector<Partial> ends_;
  std::vector<Value> scratch_;
  std::vector<const Value*> successors_;
  std::vector<std::uint16_t> costs_;
  SeenStates seen_;
};

}  // namespace

std::vector<Partial> search_phase(const Phase& phase, const std::vector<Partial>& partials,
                                  SearchLimits limits, const std::function<bool(double)>& go_on) {
  return PhaseSearch(phase, limits, go_on).run(partials);
}

}  // namespace sixfold::rubik::five
