#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "engine-core/base/error.hpp"
#include "engine-core/rubik/cube.hpp"

// The `.rubik.json` file; docs/programmers/files.md describes it.
namespace sixfold::rubik {

inline constexpr std::size_t max_state_file_bytes = 1024 * 1024;

struct StateFile {
  Cube cube;
  std::string source;       ///< A label of up to 128 characters.
  std::string created_utc;  ///< An ISO 8601 timestamp, or empty.
  std::string metadata;     ///< The text of a JSON object, or empty.
};

/// The SHA-256 that files carry, as 64 lower-case hex digits. It depends on how the cube is held.
std::string state_hash(const Cube& cube);

/// The cube has the right number of each colour, and need not be solvable.
Result<StateFile> read_state(std::string_view text);

/// A state file, or a file of facelets.
Result<Cube> read_cube_file(std::string_view text);

/// Refuses to write what `read_state` would refuse.
Result<std::string> write_state(const StateFile& file);

}  // namespace sixfold::rubik
