// The program `sixfold-chess-train`, which trains the chess network.
#include <algorithm>
#include <cmath>
#include <filesystem>
#include <format>
#include <fstream>
#include <iostream>

#include <CLI/CLI.hpp>

#include "engine-core/base/try.hpp"
#include "engine-core/training/chess_data_set.hpp"
#include "engine-core/training/chess_learner.hpp"
#include "engine-core/training/program.hpp"

namespace sixfold::training {
namespace {

/// Kings stay near home for most of a game, so that is where the buckets are small.
constexpr eval::ChessNetwork::KingBuckets king_buckets{0, 0, 1, 1,  //
                                                       2, 2, 3, 3,  //
                                                       4, 4, 4, 4,  //
                                                       4, 4, 5, 5,  //
                                                       5, 5, 5, 5, 5, 5, 5, 5,
                                                       5, 5, 5, 5, 5, 5, 5, 5};

constexpr std::uint64_t warm_up_steps = 500;
constexpr std::uint64_t steps_per_checkpoint = 4000;

struct Job {
  std::vector<std::string> data;
  std::string output;
  std::size_t width = 768;
  std::uint64_t steps = 10'000;
  std::size_t batch = 16'384;
  float rate = 0.002F;
  std::uint64_t seed = 1;
};

/// Rises while Adam's moments settle, and falls to nothing at the last step.
float rate_at(const Job& job, std::uint64_t step) {
  const auto part = [](std::uint64_t some, std::uint64_t all) {
    return static_cast<float>(some) / static_cast<float>(all);
  };
  return job.rate * std::min(part(step + 1, warm_up_steps), part(job.steps - step, job.steps));
}

std::string errors_of(const eval::ChessNetwork& network, std::span<const ChessSample> samples) {
  ChessGradient gradient;
  const std::span<const int> scores = gradient.forward(network, samples);
  double squares = 0;
  std::vector<int> errors;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    squares += std::pow(expectation(scores[i]) - expectation(score_of(samples[i])), 2);
    errors.push_back(std::abs(scores[i] - score_of(samples[i])));
  }
  const auto median = errors.begin() + std::ssize(errors) / 2;
  std::ranges::nth_element(errors, median);
  return std::format("held-out loss {:.6f}, median error {}",
                     squares / static_cast<double>(samples.size()), *median);
}

/// A run that is stopped meanwhile leaves the file as it was.
Result<void> replace_file(const std::string& path, const auto& write) {
  const std::string partial = path + ".partial";
  std::ofstream file(partial, std::ios::binary);
  write(file);
  file.close();
  if (!file) return refuse(ErrorCode::invalid_file, "cannot write to " + partial);
  std::filesystem::rename(partial, path);
  return {};
}

Result<void> run(const Job& job) {
  ChessLearner learner(job.width / eval::ChessNetwork::block_width, king_buckets, job.seed);
  const std::string checkpoint = job.output + ".checkpoint";
  if (std::ifstream file(checkpoint, std::ios::binary); file && !learner.restore(file)) {
    return refuse(ErrorCode::invalid_file, checkpoint + " is not of a network of this width");
  }
  if (std::filesystem::exists(job.output) && !std::filesystem::exists(checkpoint)) {
    return refuse(ErrorCode::invalid_file,
                  job.output + " exists, and has no checkpoint to go on from");
  }
  if (learner.steps() >= job.steps) {
    return refuse(ErrorCode::invalid_setup,
                  std::format("{} has made {} steps already; ask for more, or name a new output",
                              checkpoint, learner.steps()));
  }
  const auto save = [&]() -> Result<void> {
    TRY(replace_file(checkpoint, [&](std::ostream& file) { learner.save(file); }));
    return replace_file(job.output, [&](std::ostream& file) { file << learner.network().file(); });
  };
  TRY_ASSIGN(const auto data, ChessDataSet::read(job.data));
  for (const auto& [teacher, positions] : data.sources) {
    std::cout << positions << " positions labelled by " << teacher << '\n';
  }
  TRY(save());

  std::vector<ChessSample> batch(job.batch);
  while (learner.steps() < job.steps) {
    const std::uint64_t steps = std::min(steps_per_checkpoint, job.steps - learner.steps());
    double loss = 0;
    for (std::uint64_t step = 0; step < steps; ++step) {
      data.draw(learner.steps(), batch);
      loss += learner.learn(batch, rate_at(job, learner.steps()));
    }
    TRY(save());
    std::cout << std::format("step {}: training loss {:.6f}, {}\n", learner.steps(),
                             loss / static_cast<double>(steps),
                             errors_of(learner.network(), data.held_out))
              << std::flush;
  }
  return {};
}

void declare_options(CLI::App& app, Job& job) {
  app.add_option("DATA", job.data, "Files from sixfold-chess-data")
      ->required()
      ->check(CLI::ExistingFile);
  app.add_option("--output", job.output, "The network file; a run goes on from its .checkpoint")
      ->required();
  app.add_option("--width", job.width, "Hidden units a side")
      ->check(CLI::IsMember({256, 512, 768, 1024}));
  app.add_option("--steps", job.steps, "How many to have made")->check(CLI::PositiveNumber);
  app.add_option("--batch", job.batch, "Positions in a step")->check(CLI::Range(1, 1'000'000));
  app.add_option("--rate", job.rate, "Of learning, at the start")->check(CLI::Range(0.0, 1.0));
  app.add_option("--seed", job.seed, "Chooses the first weights");
}

}  // namespace
}  // namespace sixfold::training

int main(int argc, char** argv) {
  using namespace sixfold::training;
  Job job;
  return run_program(
      "sixfold-chess-train", "Train the chess network on labelled positions.", argc, argv,
      [&](CLI::App& app) { declare_options(app, job); }, [&] { return run(job); });
}
