// sixfold-farm-check [--quick] [--csv] [MODULE]: what gpu/check runs. It needs no library.

#include <cstdio>
#include <string_view>

#include "engine-core/base/try.hpp"
#include "gpu/bench/batches.hpp"
#include "gpu/bench/equality.hpp"
#include "gpu/bench/seats.hpp"
#include "gpu/device.hpp"

namespace sixfold::gpu {
namespace {

Result<void> check(std::span<char*> arguments) {
  BatchBench bench;
  std::string module;
  for (const std::string_view argument : arguments) {
    if (argument == "--quick") {
      bench.quick = true;
    } else if (argument == "--csv") {
      bench.csv = true;
    } else if (argument.starts_with('-') || !module.empty()) {
      return refuse(ErrorCode::invalid_setup, "the arguments are [--quick] [--csv] [MODULE]");
    } else {
      module = argument;
    }
  }

  std::vector<std::unique_ptr<Farm>> farms;
  for (const char* choice : {"cuda", "auto", "simd", "scalar"}) {
    TRY_ASSIGN(auto farm, Farm::start(bench_options(parse_backend(choice).value(), module)));
    std::fprintf(stderr, "%s\n", describe(farm->status()).c_str());
    farms.push_back(std::move(farm));
  }
  for (const Job job : all_jobs) {
    for (const std::size_t size : awkward_sizes) {
      TRY(check_equality(*farms.front(), Networks::built_in(), job, size));
    }
    std::fprintf(stderr, "%s: cuda equals the scalar reference\n", std::string(name(job)).c_str());
  }
  TRY(check_lanes(*load_module(module).value(), awkward_sizes.back()));
  std::fputs("so do whole buffers, on every stream at once\n", stderr);
  TRY(bench_batches(farms, bench));
  std::puts("");
  return bench_seats({.module = module}, Backend::cuda, {.quick = bench.quick, .csv = bench.csv});
}

}  // namespace
}  // namespace sixfold::gpu

int main(int argc, char** argv) try {
  const auto checked = sixfold::gpu::check(std::span(argv, argc).subspan(1));
  if (checked) return 0;
  std::fprintf(stderr, "error: %s\n", checked.error().message.c_str());
  return 2;
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 1;
}
