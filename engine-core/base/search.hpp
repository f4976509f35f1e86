#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace sixfold {

constexpr int min_level = 1;
constexpr int max_level = 8;

/// When a search stops: at the first limit that it meets. With neither depth nor time, it takes
/// `default_time_ms`.
struct SearchLimits {
  static constexpr std::int64_t default_time_ms = 1000;

  std::optional<int> depth;
  std::optional<std::int64_t> time_ms;
  int level = max_level;   ///< Lower levels look less far ahead and judge less exactly.
  int top = 1;             ///< How many lines to report.
  std::uint64_t seed = 0;  ///< Varies the errors of lower levels, reproducibly.
  const std::atomic<bool>* cancel = nullptr;  ///< Another thread sets it to end the search early.
};

struct SearchLine {
  int score = 0;                     ///< For the side to move, in hundredths of a pawn or point.
  std::vector<std::string> actions;  ///< In machine form, and never empty.
};

struct SearchResult {
  std::vector<SearchLine> lines;  ///< Best first. Never empty, however short the time.
  int depth = 0;                  ///< The last depth that was searched to its end.
  std::uint64_t nodes = 0;
  std::int64_t time_ms = 0;
  bool timed_out = false;  ///< Time or cancellation ended the search, not depth.
};

/// Tells a running search when its time is up or it has been cancelled.
class SearchTimer {
 public:
  explicit SearchTimer(const SearchLimits& limits);

  /// Reads the clock, so call it once in many nodes. Once true, it stays true.
  bool expired();

  [[nodiscard]] std::int64_t elapsed_ms() const;

 private:
  std::int64_t start_us_;
  std::optional<std::int64_t> budget_ms_;
  const std::atomic<bool>* cancel_;
  bool expired_ = false;
};

}  // namespace sixfold
