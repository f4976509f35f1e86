#pragma once

#include <algorithm>
#include <cstdint>
#include <tuple>
#include <utility>
#include <vector>

namespace sixfold::rubik::big {

/// One step from a node of a search.
struct BeamCandidate {
  int price;                ///< The lower the better.
  std::uint32_t tie_break;  ///< Breaks ties. Candidates equal in both count as the same.
  int parent;
  int step;
};

/// Keeps the best candidates for one level of a beam search, the same ones on every platform.
class Beam {
 public:
  static constexpr int no_cutoff = 1 << 20;

  explicit Beam(int width) : width_(width) {}

  /// A candidate with a higher price has no chance.
  [[nodiscard]] int cutoff() const { return cutoff_.price; }

  void offer(const BeamCandidate& candidate) {
    if (rank(candidate) >= rank(cutoff_)) return;
    candidates_.push_back(candidate);
    if (std::ssize(candidates_) >= 2 * width_) trim();
  }

  /// Empties the list, and gives its candidates with the best first.
  std::vector<BeamCandidate> take() {
    trim();
    return std::exchange(candidates_, {});
  }

 private:
  static std::int64_t rank(const BeamCandidate& candidate) {
    return candidate.price * (std::int64_t{1} << 32) + candidate.tie_break;
  }

  void trim() {
    std::ranges::sort(candidates_, {}, [](const BeamCandidate& candidate) {
      return std::tuple{rank(candidate), candidate.parent, candidate.step};
    });
    candidates_.erase(std::ranges::unique(candidates_, {}, rank).begin(), candidates_.end());
    if (std::ssize(candidates_) < width_) return;
    candidates_.resize(width_);
    cutoff_ = candidates_.back();
  }

  int width_;
  BeamCandidate cutoff_{.price = no_cutoff};
  std::vector<BeamCandidate> candidates_;
};

}  // namespace sixfold::rubik::big
