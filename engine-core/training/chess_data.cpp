// The program `sixfold-chess-data`, which writes training data for the chess network.
#include <fstream>
#include <iostream>

#include <CLI/CLI.hpp>

#include "engine-core/base/split_mix.hpp"
#include "engine-core/base/try.hpp"
#include "engine-core/chess/engine/engine.hpp"
#include "engine-core/chess/uci/client.hpp"
#include "engine-core/training/chess_self_play.hpp"
#include "engine-core/training/program.hpp"

namespace sixfold::training {
namespace {

struct Job {
  std::string output;
  uci::Launch engine;
  std::uint64_t positions = 1'000'000;
  std::uint64_t seed = 1;
  int depth = 2;
  int lines = 8;
};

Result<void> write_data(const Job& job, const std::string& name, const Teacher& teacher) {
  std::ofstream file(job.output, std::ios::binary | std::ios::noreplace);
  if (!file) {
    return refuse(ErrorCode::invalid_file,
                  "cannot create " + job.output + "; a file that exists is never overwritten");
  }
  file << chess_data_header(name + ", depth " + std::to_string(job.depth) + ", " +
                            std::to_string(job.lines) + " lines, seed " + std::to_string(job.seed));
  std::uint64_t written = 0;
  std::uint64_t games = 0;
  while (written < job.positions) {
    TRY_ASSIGN(auto samples, play_game(teacher, split_mix(job.seed, games++)));
    samples.resize(std::min<std::uint64_t>(samples.size(), job.positions - written));
    file.write(reinterpret_cast<const char*>(samples.data()),
               static_cast<std::streamsize>(samples.size() * sizeof(ChessSample)));
    if (!file.flush()) return refuse(ErrorCode::invalid_file, "cannot write to " + job.output);
    written += samples.size();
  }
  std::cout << written << " positions from " << games << " games\n";
  return {};
}

Result<void> run(const Job& job) {
  const SearchLimits limits{.depth = job.depth, .top = job.lines};
  if (job.engine.program.empty()) {
    chess::Engine engine;
    return write_data(job, "Sixfold",
                      [&](const chess::History& game) { return engine.search(game, limits); });
  }
  return uci::Client::start(job.engine).and_then([&](const auto& client) {
    return write_data(job, client->name(),
                      [&](const chess::History& game) { return client->search(game, limits); });
  });
}

void declare_options(CLI::App& app, Job& job) {
  app.add_option("FILE", job.output, "The file to create")->required();
  app.add_option("--engine", job.engine.program, "A UCI engine to play and label; else our own");
  app.add_option("--argument", job.engine.arguments, "One of that engine's arguments");
  app.add_option("--option", job.engine.options, "NAME VALUE: one of that engine's options");
  app.add_option("--positions", job.positions, "How many to write")->check(CLI::PositiveNumber);
  app.add_option("--seed", job.seed, "Chooses the games");
  app.add_option("--depth", job.depth, "Of each search")->check(CLI::Range(1, 30));
  app.add_option("--lines", job.lines, "Positions from each search")->check(CLI::Range(1, 100));
}

}  // namespace
}  // namespace sixfold::training

int main(int argc, char** argv) {
  using namespace sixfold::training;
  Job job;
  return run_program(
      "sixfold-chess-data",
      "Write self-play positions, labelled by search, to train the chess network.", argc, argv,
      [&](CLI::App& app) { declare_options(app, job); }, [&] { return run(job); });
}
