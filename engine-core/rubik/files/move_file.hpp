#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine-core/base/error.hpp"
#include "engine-core/rubik/cube.hpp"
#include "engine-core/rubik/notation.hpp"
#include "engine-core/rubik/stage.hpp"

// A `.rubikmoves` file of either kind: a history as text, or a solution as JSON.
namespace sixfold::rubik {

inline constexpr std::size_t max_history_file_bytes = 1024 * 1024;

/// True if the first character that is not blank is `{`.
bool is_json(std::string_view text);

struct MoveFile {
  std::vector<Stage> stages;  ///< A history is one stage, named "history".
  bool is_solution = false;
  bool depends_on_lowercase = false;  ///< As in `Formula`.
};

/// Whether a text is meant as facelets, though their number may be wrong. Facelets would pass for a
/// formula with no spaces.
bool looks_like_facelets(std::string_view text);

/// The moves to play on `cube`. A solution must pass `check_solution`, and a history that records
/// its size must have the cube's.
Result<MoveFile> read_move_file(std::string_view text, const Cube& cube,
                                Lowercase lowercase = Lowercase::slice);

/// The text kind, under a comment that records the size, and the start if it is given. Refuses a
/// history that is too long to be read back.
Result<std::string> write_history(int size, std::span<const Move> moves,
                                  const std::optional<Cube>& start = {});

}  // namespace sixfold::rubik
