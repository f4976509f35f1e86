#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine-core/chess/uci/client.hpp"
#include "engine-core/match/engine_options.hpp"

namespace sixfold::match {

constexpr std::int64_t max_time_ms = 86'400'000;

struct TimeControl {
  std::int64_t base_ms = 0;
  std::int64_t increment_ms = 0;
  int moves = 0;  ///< The base is added again after this many; 0 for never.
};

/// Reads `[MOVES/]SECONDS[+SECONDS]`, such as "5+0.05" or "40/60".
Result<TimeControl> read_time_control(std::string_view text);

/// In the form that `read_time_control` and PGN's TimeControl tag share.
std::string to_text(const TimeControl& control);

/// What a player may spend on each move.
struct Limits {
  std::optional<TimeControl> clock;
  std::optional<std::int64_t> time_ms;
  std::optional<std::int64_t> nodes;
  std::optional<std::int64_t> depth;

  [[nodiscard]] bool empty() const { return !clock && !time_ms && !nodes && !depth; }

  /// Without the clock, which depends on the game so far.
  [[nodiscard]] SearchLimits for_search() const;
};

/// Such as "5+0.05" or "100 ms, depth 4".
std::string to_text(const Limits& limits);

/// A player as the user describes it.
struct PlayerSpec {
  std::string name;                    ///< Empty to take the engine's own.
  std::optional<uci::Launch> outside;  ///< Empty for our own engine, in this process.
  EngineConfig own;
  Limits limits;
  std::vector<std::string> notes;  ///< On the files that its options loaded.
};

/// Reads NAME=VALUE words. `name`, `program`, `arg`, `clock`, `time-ms`, `nodes` and `depth`
/// describe the player. Any other name, or any name after `option.`, is an option of its engine. A
/// player that names no limit has the `common` ones.
Result<PlayerSpec> read_player(game::Family family, std::span<const std::string> words,
                               const Limits& common = {});

}  // namespace sixfold::match
