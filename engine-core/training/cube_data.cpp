// The program `sixfold-cube-data`, which serves cube_train.py through pipes.
#include <algorithm>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <span>
#include <string>

#include "engine-core/base/split_mix.hpp"
#include "engine-core/base/text.hpp"
#include "engine-core/base/try.hpp"
#include "engine-core/cube/setup.hpp"
#include "engine-core/eval/cube_network.hpp"
#include "engine-core/training/cube_self_play.hpp"

namespace sixfold::training {
namespace {

constexpr int exit_refused = 2;
constexpr const char* usage =
    "usage: sixfold-cube-data play POSITIONS SEED [NETWORK] >samples\n"
    "       sixfold-cube-data score NETWORK <samples";

struct Table {
  std::string_view profile;
  int lineup = 0;
};

constexpr int six_sides = 0;
constexpr int four_sides = 2;
constexpr int two_sides = 4;

/// Games are played at these in turn.
constexpr std::array<Table, 12> tables = {{{"classic/1", six_sides},
                                           {"asgard/1"},
                                           {"rubik/1"},
                                           {"hodge/1"},
                                           {"classic/1", two_sides},
                                           {"asgard/1"},
                                           {"rubik/1"},
                                           {"classic/1", four_sides},
                                           {"hodge/1"},
                                           {"classic/1", two_sides},
                                           {"asgard/1"},
                                           {"rubik/1"}}};

Result<eval::CubeNetwork> load(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) return refuse(ErrorCode::invalid_file, "cannot read " + path);
  const std::vector<unsigned char> bytes(std::istreambuf_iterator<char>(file), {});
  return eval::read_cube_network(bytes);
}

Result<void> play(std::size_t positions, int seed, eval::CubeEvaluator* network) {
  for (std::size_t game = 0; positions > 0; ++game) {
    const Table table = tables[game % tables.size()];
    const auto profile = cube::find_profile(table.profile);
    const cube::Lineup& lineup = profile->lineups.at(table.lineup);
    TRY_ASSIGN(auto start,
               cube::set_up(profile, cube::start_layout(*profile, lineup.sides), lineup));
    const auto samples = play_cube_game(std::move(start), network, split_mix(seed, game));
    const std::size_t count = std::min(samples.size(), positions);
    if (std::fwrite(samples.data(), sizeof(CubeSample), count, stdout) != count) {
      return refuse(ErrorCode::invalid_file, "cannot write the samples");
    }
    positions -= count;
  }
  return {};
}

/// Prints six scores for each sample.
Result<void> score(const eval::CubeNetwork& network) {
  for (CubeSample sample; std::fread(&sample, sizeof sample, 1, stdin) == 1;) {
    int count = 0;
    for (const int owned : sample.counts) count += owned;
    if (sample.head >= eval::cube_heads || count > CubeSample::most_inputs ||
        std::ranges::max(sample.rows) >= eval::cube_rows) {
      return refuse(ErrorCode::invalid_file, "the input does not hold cube samples");
    }
    const std::array<std::uint32_t, 1> no_changes{};
    std::array<eval::CubeScores, 1> scores{};
    eval::evaluate_simd(network, {sample.head, sample.inputs(), {}, no_changes}, scores);
    for (const int value : scores[0]) std::printf("%d\n", value);
  }
  return {};
}

Result<void> run(std::span<const std::string> words) {
  if (words.size() == 2 && words[0] == "score") return load(words[1]).and_then(score);
  if (words.size() < 3 || words.size() > 4 || words[0] != "play") {
    return refuse(ErrorCode::invalid_setup, usage);
  }
  const int positions = parse_int(words[1]).value_or(0);
  const auto seed = parse_int(words[2]);
  if (positions < 1 || !seed) {
    return refuse(ErrorCode::invalid_setup, "POSITIONS must be above 0, and SEED a whole number");
  }
  if (words.size() == 3) return play(positions, *seed, nullptr);
  return load(words[3]).and_then([&](const eval::CubeNetwork& network) {
    return play(positions, *seed, eval::make_cube_evaluator(network).get());
  });
}

}  // namespace
}  // namespace sixfold::training

int main(int argc, char** argv) try {
  const auto done = sixfold::training::run(std::vector<std::string>(argv + 1, argv + argc));
  if (!done) std::fprintf(stderr, "sixfold-cube-data: %s\n", done.error().message.c_str());
  return done ? 0 : sixfold::training::exit_refused;
} catch (const std::exception& error) {
  std::fprintf(stderr, "sixfold-cube-data: %s\n", error.what());
  return 1;
}
