#include "sixfold/cli/bench.hpp"

#include "sixfold/cli/commands.hpp"

namespace sixfold::cli {

void add_bench(Command& program) {
  Command command = program.add_command("bench", "Measure speed");
  auto& options = command.make<BenchOptions>();
  command.flag("--quick", options.quick, "Take a second, and be less exact");
  command.flag("--csv", options.csv, "Print CSV instead of a table");
  command.text("--peer", options.peer, "The Stockfish program to measure beside");
  const auto perft = [&] { return bench_perft(options); };
  command.on_run(perft);
  command.add_command("perft", "Move generation (the default)").on_run(perft);
  command.add_command("search", "The chess search, with a node count as its fingerprint")
      .on_run([&] { return bench_search(options); });
}

}  // namespace sixfold::cli
