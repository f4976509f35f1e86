#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sixfold/base/error.hpp"
#include "sixfold/base/search.hpp"

// The commands of the `sixfold` program. Each prints its result on standard output, or returns why
// it refuses.
namespace sixfold::cli {

/// Which game to start.
struct GameOptions {
  std::string rules;
  std::string rules_file;
  std::string position;
  std::string sides;
  std::optional<int> rounds;
};

/// What to play, and what to do with the game afterwards.
struct PlayOptions {
  std::vector<std::string> actions;
  std::string save;
  bool pgn = false;
};

struct BenchOptions {
  bool quick = false;
  bool csv = false;
  std::string peer;  ///< Empty to look for Stockfish.
};

Result<void> perft(const GameOptions& options, int depth, bool divide);
Result<void> moves(const GameOptions& options);
Result<void> play(const GameOptions& options, const PlayOptions& playing);
Result<void> replay(const std::string& path, const PlayOptions& playing);
Result<void> best(const GameOptions& options, const SearchLimits& limits);
Result<void> rules(const GameOptions& options);
Result<void> pgn(const std::string& path, bool rewrite);
Result<void> bench_perft(const BenchOptions& options);

/// Writes a line on standard error, after the program's name.
void tell(const std::string& message);

}  // namespace sixfold::cli
