#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine-core/game/ai/player.hpp"

// The options of our own engine, under the names that UCI, match, suite and best all use.
namespace sixfold::match {

struct EngineConfig {
  ai::Settings settings;
  int level = max_level;

  bool own_book = false;
  std::shared_ptr<const chess::Book> book_from_file;  ///< Null for the built-in book.

  // Only a UCI session has these. The other commands have arguments for them.
  int lines = 1;
  int seed = 0;                     ///< 0 for a fresh one in each game.
  std::int64_t held_megabytes = 0;  ///< What a running engine would give back for new settings.
  bool chess960 = false;
  bool ponder = false;
  bool show_wdl = false;
  bool clear_hash = false;  ///< A request, which the session resets.
};

enum class OptionSource { command_line, uci };

/// Sets an option of the chess engine, or the level or an option of the cube engine. Case, spaces,
/// hyphens and underscores in the name do not matter. It returns a note on the files that it
/// loaded, if any. A refusal changes nothing.
Result<std::string> set_option(EngineConfig& config, game::Family family, std::string_view name,
                               std::string_view value,
                               OptionSource source = OptionSource::command_line);

/// The `option name ...` lines that answer `uci`.
std::vector<std::string> uci_option_lines();

/// All of `text` as a decimal number in the range. `what` names it in the refusal.
Result<std::int64_t> read_number(std::string_view what, std::string_view text, std::int64_t least,
                                 std::int64_t most);

}  // namespace sixfold::match
