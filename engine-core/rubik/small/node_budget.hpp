#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "engine-core/rubik/stage.hpp"

namespace sixfold::rubik::small {

/// Counts a search's nodes, which limit it in place of time so that its result never varies, and
/// keeps the watcher informed.
class NodeBudget {
 public:
  NodeBudget(const Watcher& watcher, std::string_view step, std::int64_t budget)
      : watcher_(watcher), step_(step), budget_(budget) {}

  void spend() {
    if (spent_++ % nodes_between_reports != 0 || cancelled_) return;
    const double share = static_cast<double>(spent_) / static_cast<double>(budget_);
    cancelled_ = !report_progress(watcher_, step_, std::min(share, 1.0));
  }

  /// Whether the budget has been spent `times` over.
  [[nodiscard]] bool exhausted(int times = 1) const { return spent_ >= times * budget_; }
  [[nodiscard]] bool cancelled() const { return cancelled_; }

 private:
  static constexpr int nodes_between_reports = 1 << 14;

  const Watcher& watcher_;
  std::string_view step_;
  std::int64_t budget_;
  std::int64_t spent_ = 0;
  bool cancelled_ = false;
};

}  // namespace sixfold::rubik::small
