#include "engine-core/match/player_spec.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "engine-core/base/letter_case.hpp"
#include "engine-core/base/text.hpp"
#include "engine-core/base/try.hpp"

namespace sixfold::match {
namespace {

constexpr std::string_view option_prefix = "option.";

std::optional<std::int64_t> milliseconds_of(std::string_view seconds) {
  double value = 0;
  const char* end = std::to_address(seconds.end());
  const auto [stop, error] =
      std::from_chars(std::to_address(seconds.begin()), end, value, std::chars_format::fixed);
  const bool sound =
      error == std::errc{} && stop == end && value >= 0 && value <= max_time_ms / 1e3;
  return sound ? std::optional(std::llround(value * 1000)) : std::nullopt;
}

std::string seconds_of(std::int64_t milliseconds) {
  std::string fraction = std::to_string(1000 + milliseconds % 1000).substr(1);
  fraction.erase(fraction.find_last_not_of('0') + 1);
  return std::to_string(milliseconds / 1000) + (fraction.empty() ? "" : "." + fraction);
}

/// False if the name is not that of a limit.
Result<bool> read_limit(Limits& limits, std::string_view name, std::string_view value) {
  const auto number = [&](std::optional<std::int64_t>& limit, std::int64_t most) {
    return read_number(name, value, 1, most).transform([&limit](std::int64_t read) {
      limit = read;
      return true;
    });
  };
  if (name == "time-ms") return number(limits.time_ms, max_time_ms);
  if (name == "nodes") return number(limits.nodes, std::numeric_limits<std::int64_t>::max());
  if (name == "depth") return number(limits.depth, chess::max_search_depth);
  if (name != "clock") return false;
  return read_time_control(value).transform([&limits](const TimeControl& control) {
    limits.clock = control;
    return true;
  });
}

/// Until all words are read, it is not known whose options they are, so `launch` gathers them.
Result<void> read_word(PlayerSpec& player, uci::Launch& launch, std::string_view word) {
  const auto equals = word.find('=');
  if (equals == std::string_view::npos || equals == 0) {
    return refuse(ErrorCode::invalid_setup, "a setting is NAME=VALUE, not " + quote(word));
  }
  std::string_view name = trim(word.substr(0, equals));
  const std::string key = lower_case(name);
  const std::string_view value = word.substr(equals + 1);
  if (const auto limit = read_limit(player.limits, key, value); !limit || *limit) {
    return limit.transform([](bool /*read*/) {});
  }
  if (key == "name") {
    player.name = value;
  } else if (key == "program") {
    if (value.empty()) return refuse(ErrorCode::invalid_setup, "program: the value is empty");
    launch.program = value;
  } else if (key == "arg") {
    launch.arguments.emplace_back(value);
  } else {
    if (key.starts_with(option_prefix)) name.remove_prefix(option_prefix.size());
    launch.options.emplace_back(name, value);
  }
  return {};
}

}  // namespace

Result<TimeControl> read_time_control(std::string_view text) {
  const auto periods = split(trim(text), '/');
  const auto times = split(periods.back(), '+');
  const auto moves = periods.size() == 1 ? 0 : parse_int(periods.front()).value_or(0);
  const auto base = milliseconds_of(times.front());
  const auto increment = milliseconds_of(times.size() == 1 ? "0" : times.back());
  const bool one_period = periods.size() == 1 || (periods.size() == 2 && moves > 0);
  if (!one_period || times.size() > 2 || base.value_or(0) == 0 || !increment) {
    return refuse(
        ErrorCode::invalid_setup,
        "a clock is [MOVES/]SECONDS[+SECONDS], such as 5+0.05 or 40/60, not " + quote(text));
  }
  return TimeControl{*base, *increment, moves};
}

std::string to_text(const TimeControl& control) {
  return (control.moves > 0 ? std::to_string(control.moves) + "/" : "") +
         seconds_of(control.base_ms) +
         (control.increment_ms > 0 ? "+" + seconds_of(control.increment_ms) : "");
}

SearchLimits Limits::for_search() const {
  return {.depth = depth, .time_ms = time_ms, .nodes = nodes};
}

std::string to_text(const Limits& limits) {
  std::string text;
  const auto add = [&text](const std::string& part) { text += (text.empty() ? "" : ", ") + part; };
  if (limits.clock) add(to_text(*limits.clock) + " s");
  if (limits.time_ms || limits.empty()) {
    add(std::to_string(limits.time_ms.value_or(SearchLimits::default_time_ms)) + " ms");
  }
  if (limits.nodes) add(std::to_string(*limits.nodes) + " nodes");
  if (limits.depth) add("depth " + std::to_string(*limits.depth));
  return text;
}

Result<PlayerSpec> read_player(game::Family family, std::span<const std::string> words,
                               const Limits& common) {
  PlayerSpec player;
  uci::Launch launch;
  for (const std::string& word : words) {
    TRY(read_word(player, launch, word));
  }
  if (player.limits.empty()) player.limits = common;
  if (!launch.program.empty()) {
    if (family != game::Family::chess) {
      return refuse(ErrorCode::invalid_setup, "an outside engine can play only chess and chess960");
    }
    player.outside = std::move(launch);
    return player;
  }
  if (!launch.arguments.empty()) return refuse(ErrorCode::invalid_setup, "arg needs a program");

  std::string label = "Sixfold";
  for (const auto& [name, value] : launch.options) {
    TRY_ASSIGN(const auto note, set_option(player.own, family, name, value));
    if (!note.empty()) player.notes.push_back(note);
    label.append(" ").append(name).append("=").append(value);
  }
  if (player.name.empty()) player.name = label;
  return player;
}

}  // namespace sixfold::match
