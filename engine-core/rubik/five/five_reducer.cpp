#include "engine-core/rubik/five/five_reducer.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "engine-core/rubik/five/cost_tables.hpp"
#include "engine-core/rubik/five/phase_search.hpp"

namespace sixfold::rubik {
namespace {

using five::phase_count;

/// The turns within which a phase nearly always ends.
constexpr std::array<int, phase_count> usual_levels{12, 12, 11, 17, 19};
/// These gain little from width, and get half.
constexpr int easy_phases = 3;
/// The share of the time that has passed when each phase begins, and when the last one ends.
constexpr std::array<double, phase_count + 1> shares{0, 0.06, 0.12, 0.2, 0.65, 1};

/// A beam can fill up with cubes that look nearly done and are not. A wider one seldom does too.
constexpr int most_attempts = 5;
constexpr int widening = 3;
constexpr int widest = 400'000;
constexpr int levels_per_attempt = 4;

}  // namespace

struct FiveReducer::Tables {
  five::CostTables costs;
  std::vector<five::Phase> phases;  ///< By `Centres`, and then in order.
  bool ready = false;
};

FiveReducer::FiveReducer(TableStore store)
    : store_(std::move(store)), tables_(std::make_unique<Tables>()) {}
FiveReducer::FiveReducer(FiveReducer&&) noexcept = default;
FiveReducer& FiveReducer::operator=(FiveReducer&&) noexcept = default;
FiveReducer::~FiveReducer() = default;

bool FiveReducer::prepare(const Watcher& watcher) {
  auto& [costs, phases, ready] = *tables_;
  for (auto made = static_cast<int>(phases.size()); made < 2 * phase_count; ++made) {
    if (!report_progress(watcher, "tables", 0)) return false;
    phases.push_back(five::phase_of(made % phase_count, static_cast<Centres>(made / phase_count)));
  }
  ready = ready || costs.provide(phases, store_, watcher);
  return ready;
}

std::vector<Moves> FiveReducer::reduce(const Cube& cube, Centres centres, int width,
                                       const std::function<bool(double)>& go_on) const {
  assert(tables_->ready);
  std::vector<five::Partial> partials{{cube}};
  bool cancelled = false;
  for (int number = 0; number < phase_count && !partials.empty(); ++number) {
    const five::Phase& phase = tables_->phases[std::to_underlying(centres) * phase_count + number];
    const auto report = [&](double level) {
      const double done = std::min(level / usual_levels[number], 1.0);
      cancelled = !go_on(std::lerp(shares[number], shares[number + 1], done));
      return !cancelled;
    };
    std::vector<five::Partial> ends;
    five::SearchLimits limits{number < easy_phases ? width / 2 + 1 : width, usual_levels[number]};
    for (int attempt = 0; attempt < most_attempts && ends.empty() && !cancelled; ++attempt) {
      ends = search_phase(phase, partials, limits, report);
      limits = {std::min(limits.width * widening, widest), limits.levels + levels_per_attempt};
    }
    partials = std::move(ends);
  }
  std::vector<Moves> reductions;
  for (five::Partial& partial : partials) {
    if (!std::ranges::contains(reductions, partial.moves)) {
      reductions.push_back(std::move(partial.moves));
    }
  }
  return reductions;
}

}  // namespace sixfold::rubik
