#include "engine-core/rubik/solver/exact_search.hpp"

#include <unordered_map>

#include "engine-core/rubik/solver/near_cubes.hpp"

// It searches from the cube and from a solved one, and looks for where they meet.
namespace sixfold::rubik {
namespace {

/// Bounds the sequences of turns from each end.
constexpr std::size_t most_sequences = 100'000;

class Neighbourhood {
 public:
  explicit Neighbourhood(int size) {
    for (const Axis axis : {Axis::z, Axis::y, Axis::x}) {
      for_each_block(size, [&](int first, int last) {
        for (int quarters = 1; quarters < 4; ++quarters) {
          turns_.push_back(block_move(axis, first, last, quarters));
        }
      });
    }
    for (auto count = turns_.size(); count <= most_sequences; count *= turns_.size()) ++depth_;
  }

  /// Calls `visit` with the fingerprint of each cube nearby, and the turns that lead to it.
  void explore(const Cube& cube, Moves& path, std::size_t last, const auto& visit) const {
    visit(fingerprint(cube), path);
    if (path.size() == depth_) return;
    Cube next = cube;
    for (std::size_t turn = 0; turn < turns_.size(); ++turn) {
      // Turns about one axis commute, so one order of them is enough.
      if (!path.empty() && path.back().axis == turns_[turn].axis && turn / 3 <= last / 3) continue;
      next = cube;
      next.apply(turns_[turn]);
      path.push_back(turns_[turn]);
      explore(next, path, turn, visit);
      path.pop_back();
    }
  }

 private:
  Moves turns_;
  std::size_t depth_ = 0;
};

}  // namespace

std::optional<Moves> exact_solution(const Cube& cube) {
  const Neighbourhood near(cube.size());
  std::unordered_map<std::uint64_t, Moves> ways_home;
  Moves path;
  near.explore(Cube(cube.size()), path, 0, [&](std::uint64_t key, const Moves& out) {
    const auto [way, added] = ways_home.try_emplace(key);
    if (added || out.size() < way->second.size()) way->second = inverse(out);
  });
  std::optional<Moves> best;
  near.explore(cube, path, 0, [&](std::uint64_t key, const Moves& out) {
    const auto way = ways_home.find(key);
    if (way == ways_home.end() || (best && best->size() <= out.size() + way->second.size())) return;
    best = out;
    best->insert(best->end(), way->second.begin(), way->second.end());
  });
  return best;
}

}  // namespace sixfold::rubik
