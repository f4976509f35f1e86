#include <algorithm>
#include <chrono>
#include <format>
#include <iostream>
#include <stdexcept>

#include "engine-core/base/text.hpp"
#include "engine-core/cli/bench.hpp"
#include "engine-core/cli/table_cache.hpp"
#include "engine-core/rubik/scramble.hpp"
#include "engine-core/rubik/simplify.hpp"
#include "engine-core/rubik/solver/solver.hpp"

namespace sixfold::cli {
namespace {

using Clock = std::chrono::steady_clock;

double milliseconds_since(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

int usual_count(int size, bool quick) {
  if (size <= 3) return quick ? 20 : 1000;
  return quick ? 1 : size <= 11 ? 20 : 5;
}

/// Solves the random states of the seeds from 0. A time includes validation and the replay,
/// and that of a shorter solution the first one too.
void measure(rubik::Solver& solver, int size, int count, bool shorter, bool csv) {
  const auto before_tables = Clock::now();
  solver.prepare(size);
  if (shorter) solver.prepare_shorter(size);
  const double tables_ms = milliseconds_since(before_tables);

  std::vector<double> times;
  double total = 0;
  int most = 0;
  for (int seed = 0; seed < count; ++seed) {
    const rubik::Cube cube = rubik::random_cube(size, seed);
    const auto start = Clock::now();
    rubik::Solved stages = solver.solve(cube);
    if (stages && shorter) stages = solver.shorten(cube, std::move(*stages));
    times.push_back(milliseconds_since(start));
    if (!stages) {
      throw std::logic_error(
          std::format("size {}, seed {}: {}", size, seed, stages.error().message));
    }
    const int turns = turn_count(size, all_moves(*stages));
    total += turns;
    most = std::max(most, turns);
  }
  std::ranges::sort(times);
  const double median = (times[(count - 1) / 2] + times[count / 2]) / 2;
  const double mean = total / count;
  const double per_square = mean / (size * size);
  const char* row = csv ? "{},{},{:.2f},{},{:.2f},{:.3f},{:.3f},{:.0f}\n"
                        : "{:4} {:6} {:11.2f} {:10} {:8.2f} {:10.2f} {:9.2f} {:10.0f}\n";
  std::cout << std::vformat(row, std::make_format_args(size, count, mean, most, per_square, median,
                                                       times.back(), tables_ms))
            << std::flush;
}

/// "4", or "2-32".
Result<void> read_sizes(std::string_view text, std::vector<int>& sizes) {
  const auto ends = split(text, '-');
  const int first = parse_int(ends.front()).value_or(0);
  const int last = parse_int(ends.back()).value_or(0);
  if (ends.size() > 2 || first < rubik::min_size || first > last || last > rubik::max_size) {
    return refuse(ErrorCode::invalid_setup,
                  "needs a size or a range within 2-32, not " + quote(text));
  }
  for (int size = first; size <= last; ++size) sizes.push_back(size);
  return {};
}

Result<void> bench_rubik(const BenchOptions& options, bool shorter) {
  std::vector sizes{2, 3, 4, 5, 6, 7, 11, 16, 32};
  if (options.quick) sizes = {2, 3, 4, 5, 11};
  if (!options.sizes.empty()) sizes = options.sizes;
  std::cout
      << (options.csv
              ? "size,cubes,mean_turns,most_turns,mean_per_n2,median_ms,most_ms,tables_ms\n"
              : "size  cubes  mean turns most turns mean/N^2  median ms   most ms  tables ms\n");
  rubik::Solver solver(options.no_cache ? rubik::TableStore{} : table_cache());
  for (const int size : sizes) {
    measure(solver, size, options.cubes != 0 ? options.cubes : usual_count(size, options.quick),
            shorter, options.csv);
  }
  return {};
}

}  // namespace

void add_rubik_bench(Command& bench, BenchOptions& options) {
  Command command = bench.add_command("rubik", "The Rubik solvers' lengths and times");
  command.custom(
      "--size", "N|N-N", [&options](auto text) { return read_sizes(text, options.sizes); },
      "The size of the cubes, or a range of sizes");
  command.number("--cubes", options.cubes, 1, 1'000'000, "How many of each size");
  command.flag("--no-cache", options.no_cache, "Build the tables, as on a first run");
  auto& shorter = command.make<bool>();
  command.flag("--shorter", shorter, "Measure the shorter solutions, from 5x5 up");
  command.on_run([&options, &shorter] { return bench_rubik(options, shorter); });
}

}  // namespace sixfold::cli
