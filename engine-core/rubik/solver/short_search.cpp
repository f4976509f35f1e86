#include "engine-core/rubik/solver/short_search.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <unordered_set>
#include <vector>

#include "engine-core/rubik/geometry.hpp"
#include "engine-core/rubik/solver/exact_search.hpp"
#include "engine-core/rubik/solver/near_cubes.hpp"

// A bond joins two neighbouring stickers of a face, and is broken if their colours differ. A cube
// with no broken bond is solved, however it is held. A turn changes only the bonds across the cuts
// between layers that it slides along, so all turns can be scored without making any. A beam search
// follows those that mend the most.
namespace sixfold::rubik {
namespace {

/// A cube with more of its bonds broken looks random, as five sixths of a random cube's are.
constexpr int most_broken_percent = 73;
/// It may still be a pattern, such as a chequerboard. So it is searched this deep, and deeper only
/// while each turn mends a whole cut's bonds on average.
constexpr int trial_depth = 3;
/// The search ends after this many depths that bring it no nearer.
constexpr int patience = 4;

/// A 3x3 has a solver that takes milliseconds. Above it, a depth has a fixed amount of work.
int beam_width(int size) { return size == 3 ? 200 : std::min(2000, 128'000 / (size * size)); }

/// Well below what the solvers of that size need for a random cube.
int most_turns(int size) { return size == 3 ? 10 : std::min(5 * size, 60); }

/// The broken bonds across a cut, after the layer below it turns by 0 to 3 quarters.
using Cut = std::array<int, 4>;

class Bonds {
 public:
  explicit Bonds(int size) : size_(size) {
    for (const Axis axis : {Axis::z, Axis::y, Axis::x}) {
      for (int layer = 0; layer < size; ++layer) add_ring(axis, layer);
    }
  }

  /// Element `k` is the cut between layers `k - 1` and `k`. The first and last are outside the
  /// cube, and have no bonds.
  [[nodiscard]] std::array<Cut, max_size + 1> cuts(const Cube& cube, Axis axis) const {
    const int length = 4 * size_;
    const int* sticker = &rings_[std::to_underlying(axis) * rings_.size() / 3];
    const Face* colours = cube.stickers().data();
    std::array<Cut, max_size + 1> cuts{};
    std::array<Face, 4 * max_size> below{};
    std::array<Face, 8 * max_size> above{};  // Twice round, so that any turn of it is in one piece.
    for (int layer = 0; layer < size_; ++layer) {
      for (int at = 0; at < length; ++at) above[at] = above[at + length] = colours[*sticker++];
      for (int quarters = 0; layer > 0 && quarters < 4; ++quarters) {
        int broken = 0;
        for (int at = 0; at < length; ++at) broken += below[at] != above[at + quarters * size_];
        cuts[layer][quarters] = broken;
      }
      std::copy_n(above.begin(), length, below.begin());
    }
    return cuts;
  }

  [[nodiscard]] int broken(const Cube& cube) const {
    int count = 0;
    for (const Axis axis : {Axis::z, Axis::y, Axis::x}) {
      for (const Cut& cut : cuts(cube, axis)) count += cut[0];
    }
    return count;
  }

 private:
  /// The stickers round a layer, in such an order that a quarter turn moves each `size_` places on.
  void add_ring(Axis axis, int layer) {
    const int far = size_ - 1;
    for (int along = 0; along < size_; ++along) {
      rings_.push_back(sticker_at(size_, axis == Axis::x   ? Place{layer, far, along, Face::u}
                                         : axis == Axis::y ? Place{along, layer, far, Face::f}
                                                           : Place{along, far, layer, Face::u}));
    }
    for (int rest = 0; rest < 3 * size_; ++rest) {
      rings_.push_back(moved(size_, rings_[rings_.size() - size_], layer_move(axis, layer, 1)));
    }
  }

  int size_;
  std::vector<int> rings_;  ///< By axis, then layer.
};

struct Node {
  Cube cube;
  Moves path;
  int broken;
};

struct Step {
  int broken;
  int order;  ///< Settles ties alike on every platform.
  int parent;
  Move move;
};

void add_steps(const Bonds& bonds, const Node& node, int parent, std::vector<Step>& steps) {
  const int size = node.cube.size();
  for (const Axis axis : {Axis::z, Axis::y, Axis::x}) {
    const auto cuts = bonds.cuts(node.cube, axis);
    const auto add = [&](int first, int last) {
      const Cut& lower = cuts[first];
      const Cut& upper = cuts[last + 1];
      for (int quarters = 1; quarters < 4; ++quarters) {
        const int change = lower[4 - quarters] - lower[0] + upper[quarters] - upper[0];
        steps.push_back({node.broken + change, static_cast<int>(steps.size()), parent,
                         block_move(axis, first, last, quarters)});
      }
    };
    for_each_block(size, add);
  }
}

/// The best new cubes that are one turn from the beam, best first.
std::vector<Node> next_beam(const Bonds& bonds, const std::vector<Node>& beam,
                            std::unordered_set<std::uint64_t>& seen) {
  std::vector<Step> steps;
  for (int parent = 0; parent < std::ssize(beam); ++parent) {
    add_steps(bonds, beam[parent], parent, steps);
  }
  const auto worse = [](const Step& left, const Step& right) {
    return std::pair(left.broken, left.order) > std::pair(right.broken, right.order);
  };
  std::ranges::make_heap(steps, worse);
  std::vector<Node> next;
  for (; !steps.empty() && std::ssize(next) < beam_width(beam[0].cube.size()); steps.pop_back()) {
    std::ranges::pop_heap(steps, worse);
    const Step& step = steps.back();
    Cube cube = beam[step.parent].cube;
    cube.apply(step.move);
    if (!seen.insert(fingerprint(cube)).second) continue;
    next.push_back({std::move(cube), beam[step.parent].path, step.broken});
    next.back().path.push_back(step.move);
    if (step.broken == 0) break;
  }
  return next;
}

bool looks_random(int size, int broken) {
  return 100 * broken > most_broken_percent * 12 * size * (size - 1);
}

std::optional<Moves> beam_solution(const Bonds& bonds, const Cube& cube, const Watcher& watcher) {
  const int size = cube.size();
  const int at_first = bonds.broken(cube);
  int fewest = at_first;

  std::vector<Node> beam{{cube, {}, fewest}};
  std::unordered_set<std::uint64_t> seen{fingerprint(cube)};
  for (int depth = 0, stalled = 0; fewest > 0; ++depth) {
    if (depth == most_turns(size) || stalled == patience) return std::nullopt;
    if (looks_random(size, at_first) && depth >= trial_depth &&
        at_first - fewest < 4 * size * depth) {
      return std::nullopt;
    }
    if (!report_progress(watcher, "short", static_cast<double>(depth) / most_turns(size))) {
      return std::nullopt;
    }
    beam = next_beam(bonds, beam, seen);
    if (beam.empty()) return std::nullopt;
    stalled = beam[0].broken < fewest ? 0 : stalled + 1;
    fewest = std::min(fewest, beam[0].broken);
  }
  return beam[0].path;
}

}  // namespace

std::optional<Moves> short_solution(const Cube& cube, const Watcher& watcher) {
  const Bonds bonds(cube.size());
  auto found = beam_solution(bonds, cube, watcher);
  if (found ? found->size() <= short_enough : looks_random(cube.size(), bonds.broken(cube))) {
    return found;
  }
  if (!report_progress(watcher, "short", 1)) return std::nullopt;
  auto exact = exact_solution(cube);
  return exact ? exact : found;
}

}  // namespace sixfold::rubik
