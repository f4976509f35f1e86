// The program `sixfold-chess-data`, which writes training data for the chess network.
#include <filesystem>
#include <fstream>
#include <iostream>

#include <CLI/CLI.hpp>

#include "engine-core/base/split_mix.hpp"
#include "engine-core/base/try.hpp"
#include "engine-core/eval/chess_network.hpp"
#include "engine-core/training/chess_self_play.hpp"
#include "engine-core/training/program.hpp"
#include "engine-core/training/stockfish_network.hpp"

namespace sixfold::training {
namespace {

/// Each part has a seed of its own, so a stopped run goes on after its last whole one.
constexpr std::uint64_t samples_per_part = 250'000;

struct Job {
  std::string output;
  std::string teacher;
  std::string player;
  std::uint64_t positions = 1'000'000;
  std::uint64_t seed = 1;
};

/// Creates the file, or cuts it back to its whole parts. Returns how many samples it then has.
Result<std::uint64_t> begin_file(const Job& job) {
  const std::string header =
      chess_data_header("Stockfish 15.1's network, seed " + std::to_string(job.seed));
  if (!std::filesystem::exists(job.output)) {
    if (std::ofstream(job.output, std::ios::binary) << header) return 0;
    return refuse(ErrorCode::invalid_file, "cannot create " + job.output);
  }
  std::string start(header.size(), '\0');
  std::ifstream(job.output, std::ios::binary).read(start.data(), std::ssize(start));
  if (start != header) {
    return refuse(ErrorCode::invalid_file, job.output + " exists, and is not this seed's data");
  }
  auto samples = (std::filesystem::file_size(job.output) - header.size()) / sizeof(ChessSample);
  if (samples >= job.positions) return samples;
  samples -= samples % samples_per_part;
  std::filesystem::resize_file(job.output, header.size() + samples * sizeof(ChessSample));
  return samples;
}

Result<void> run(const Job& job) {
  TRY_ASSIGN(auto network, StockfishNetwork::load(job.teacher));
  const Teacher teacher = [&](const chess::Position& position) { return network.score(position); };
  chess::EngineOptions options;
  if (!job.player.empty()) {
    TRY_ASSIGN(options.network, eval::ChessNetwork::load(job.player));
  }
  TRY_ASSIGN(auto written, begin_file(job));
  std::ofstream file(job.output, std::ios::binary | std::ios::app);
  while (written < job.positions) {
    const auto samples =
        play_games(options, teacher, std::min(samples_per_part, job.positions - written),
                   split_mix(job.seed, written));
    file.write(reinterpret_cast<const char*>(samples.data()),
               static_cast<std::streamsize>(samples.size() * sizeof(ChessSample)));
    if (!file.flush()) return refuse(ErrorCode::invalid_file, "cannot write to " + job.output);
    written += samples.size();
  }
  std::cout << job.output << " has " << written << " positions\n";
  return {};
}

void declare_options(CLI::App& app, Job& job) {
  app.add_option("FILE", job.output, "The file to create, or to go on with")->required();
  app.add_option("--teacher", job.teacher, "The file from Stockfish 15.1's export_net")->required();
  app.add_option("--player", job.player, "The network that plays the games; else the built-in one");
  app.add_option("--positions", job.positions, "How many to have")->check(CLI::PositiveNumber);
  app.add_option("--seed", job.seed, "Chooses the games");
}

}  // namespace
}  // namespace sixfold::training

int main(int argc, char** argv) {
  using namespace sixfold::training;
  Job job;
  return run_program(
      "sixfold-chess-data", "Write labelled positions from self-play, to train the chess network.",
      argc, argv, [&](CLI::App& app) { declare_options(app, job); }, [&] { return run(job); });
}
