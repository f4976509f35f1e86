#include <array>
#include <iostream>

#include "engine-core/base/letter_case.hpp"
#include "engine-core/base/text.hpp"
#include "engine-core/base/try.hpp"
#include "engine-core/cli/commands.hpp"
#include "engine-core/cli/game_options.hpp"
#include "engine-core/cli/reports.hpp"
#include "engine-core/match/player_spec.hpp"

namespace sixfold::cli {
namespace {

constexpr int max_lines = 1000;

struct BestOptions {
  SearchLimits limits;
  std::vector<std::string> actions;
  std::vector<std::string> engine_options;  ///< NAME=VALUE.
};

/// A short way to set an option of the chess engine.
struct Shorthand {
  const char* flag;
  const char* form;
  const char* option;
  const char* help;
};

constexpr auto shorthands = std::to_array<Shorthand>({
    {"--threads", "INT", "Threads", "How many threads search (chess)"},
    {"--variety", "INT", "Variety Margin",
     "Early on, choose by --seed among moves within so many centipawns of the best (chess)"},
    {"--syzygy", "FOLDER[:FOLDER...]", "SyzygyPath", "Use these Syzygy tablebases (chess)"},
});

Result<void> best(const GameOptions& game_options, const BestOptions& options) {
  TRY_ASSIGN(const auto game, start(game_options));
  TRY(play_all(*game, options.actions));

  match::EngineConfig config{.level = options.limits.level};
  for (const std::string_view setting : options.engine_options) {
    const auto equals = setting.find('=');
    if (equals == std::string_view::npos) {
      return refuse(ErrorCode::invalid_setup, "an option is NAME=VALUE, not " + quote(setting));
    }
    TRY_ASSIGN(const auto note,
               match::set_option(config, game->setup().rules.family, setting.substr(0, equals),
                                 setting.substr(equals + 1)));
    if (!note.empty()) tell(note);
  }
  SearchLimits limits = options.limits;
  limits.level = config.level;
  return ai::Player(config.settings).search(*game, limits).transform([&](const auto& result) {
    std::cout << search_report(*game, result, config.settings.chess) << '\n';
  });
}

}  // namespace

void add_best(Command& program) {
  Command command = program.add_command("best", "Search for the best action");
  const auto& game = add_game_options(command);
  auto& options = command.make<BestOptions>();
  SearchLimits& limits = options.limits;
  command.texts("[ACTION]", options.actions, "Play these first");
  command.number("--depth", limits.depth, 1, chess::max_search_depth, "Stop after this many plies");
  command.number("--time-ms", limits.time_ms, 0, match::max_time_ms,
                 "Stop after this time; 1000 if there is no other limit");
  command.number("--nodes", limits.nodes, 1, Command::no_most, "Stop after about this many nodes");
  command.number("--level", limits.level, min_level, max_level,
                 "The strength; the highest by default");
  command.number("--top", limits.top, 1, max_lines, "How many lines to report");
  command.number("--seed", limits.seed, 0, Command::no_most,
                 "Varies the opening, and the errors of the lower levels");
  for (const auto& [flag, form, option, help] : shorthands) {
    const auto store = [&options, option](std::string_view value) -> Result<void> {
      options.engine_options.push_back(std::string(option).append("=").append(value));
      return {};
    };
    command.custom(flag, form, store, help);
  }
  const auto use_book = [&options](std::string_view book) -> Result<void> {
    if (lower_case(book) != "built-in")
      options.engine_options.push_back("BookFile=" + std::string(book));
    options.engine_options.emplace_back("OwnBook=true");
    return {};
  };
  command.custom("--book", "FILE|built-in", use_book, "Play from this Polyglot book (chess)");
  auto& named = command.make<std::vector<std::string>>();
  command.texts("--option", named, "NAME=VALUE: any option of the engine, such as Hash=64");
  command.on_run([&] {
    options.engine_options.append_range(named);
    return best(game, options);
  });
}

}  // namespace sixfold::cli
