#include "engine-core/cli/bench.hpp"
#include "gpu/bench/batches.hpp"
#include "gpu/bench/seats.hpp"

namespace sixfold::cli {

Result<void> bench_eval(const BenchOptions& options) {
  using gpu::Backend;
  std::vector choices{options.backend};
  if (!options.backend_named) choices = {Backend::scalar, Backend::simd, Backend::cuda, {}};

  std::vector<std::unique_ptr<gpu::Farm>> farms;
  for (const auto choice : choices) {
    auto farm = gpu::Farm::start(gpu::bench_options(choice, options.module));
    if (!farm && options.backend_named) return std::unexpected(farm.error());
    tell(farm ? gpu::describe((*farm)->status()) : farm.error().message);
    if (farm) farms.push_back(*std::move(farm));
  }
  const auto shape =
      options.rubik == 0 ? eval::TurnShape::board() : eval::TurnShape::rubik(options.rubik);
  return gpu::bench_batches(farms, {.quick = options.quick, .csv = options.csv, .shape = shape});
}

Result<void> bench_seats(const BenchOptions& options) {
  return gpu::bench_seats({.backend = options.backend, .module = options.module}, options.backend,
                          {.seats = options.seats, .quick = options.quick, .csv = options.csv});
}

}  // namespace sixfold::cli
