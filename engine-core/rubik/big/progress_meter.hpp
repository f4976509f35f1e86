#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string_view>

#include "engine-core/rubik/stage.hpp"

namespace sixfold::rubik::big {

/// Calls a watcher at even steps of work, and remembers if it cancelled.
class ProgressMeter {
 public:
  explicit ProgressMeter(const Watcher& watcher) : watcher_(&watcher) {}

  /// Starts a step that takes the progress up to `until`.
  void begin(std::string_view step, double until) {
    step_ = step;
    from_ = done_ = until_;
    until_ = until;
    enter(0, 1);
    report();
  }

  /// Goes on to one of a step's equal parts, counting from 0.
  void enter(int part, int parts) {
    part_ = part;
    parts_ = parts;
  }

  /// Notes that this share of the part is done.
  void reach(double share) {
    done_ = std::clamp(std::lerp(from_, until_, (part_ + share) / parts_), done_, until_);
  }

  /// Counts work, in table look-ups. False once the watcher has cancelled.
  bool tick(std::size_t work) {
    work_ += work;
    if (work_ >= interval && !cancelled_) {
      work_ = 0;
      cancelled_ = !report_progress(*watcher_, step_, done_);
    }
    return !cancelled_;
  }

  /// Calls the watcher now. False once it has cancelled.
  bool report() { return tick(interval); }

  [[nodiscard]] bool cancelled() const { return cancelled_; }

 private:
  static constexpr std::size_t interval = 5'000'000;

  const Watcher* watcher_;
  std::string_view step_;
  double from_ = 0;
  double done_ = 0;
  double until_ = 0;
  int part_ = 0;
  int parts_ = 1;
  std::size_t work_ = 0;
  bool cancelled_ = false;
};

}  // namespace sixfold::rubik::big
