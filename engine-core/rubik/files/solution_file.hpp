#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine-core/base/error.hpp"
#include "engine-core/rubik/cube.hpp"
#include "engine-core/rubik/stage.hpp"

// The JSON kind of `.rubikmoves` file; docs/programmers/files.md describes it.
namespace sixfold::rubik {

inline constexpr std::size_t max_solution_file_bytes = 4 * 1024 * 1024;

struct SolutionFile {
  int size = 0;
  std::string input_hash;
  std::string solver_id;
  bool complete = false;
  bool verified = false;  ///< A claim, until `check_solution` has passed.
  std::optional<std::string> final_hash;
  /// A file that names no stages reads as one, named "solution".
  std::vector<Stage> stages;

  bool operator==(const SolutionFile&) const = default;
};

/// Replays the stages, and marks them complete and verified if they solve the cube. If they stop
/// short, the file saves a solution to be resumed.
SolutionFile record_solution(const Cube& start, std::vector<Stage> stages,
                             std::string solver_id = "sixfold");

/// The file lists single layers; neighbouring ones that turn alike are read as a block.
Result<SolutionFile> read_solution(std::string_view text);
Result<std::string> write_solution(const SolutionFile& file);

/// Passes if the file was made for this cube and its moves reach its final hash, if it has one.
Result<void> check_resumable(const SolutionFile& file, const Cube& cube);

/// Passes if, besides, the file is complete and verified, and a replay solves the cube.
Result<void> check_solution(const SolutionFile& file, const Cube& cube);

}  // namespace sixfold::rubik
