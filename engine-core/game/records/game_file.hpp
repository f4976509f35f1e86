#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "engine-core/base/error.hpp"
#include "engine-core/game/game.hpp"

// The JSON file that saves a game of chess or cube chess; docs/programmers/files.md describes it.
namespace sixfold::records {

constexpr std::size_t max_game_file_bytes = 2 * 1024 * 1024;
constexpr std::size_t max_game_file_steps = 100'000;

/// Replays a saved game. A step that the laws refuse is named, and so is a result that the steps do
/// not lead to.
Result<std::unique_ptr<game::Game>> read_game(std::string_view text);

/// The set-up, the parameters played by, every step and the result.
std::string write_game(const game::Game& game);

}  // namespace sixfold::records
