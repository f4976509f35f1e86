#include <iostream>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "engine-core/base/try.hpp"
#include "engine-core/base/utf8.hpp"
#include "engine-core/chess/fen.hpp"
#include "engine-core/cli/commands.hpp"
#include "engine-core/cli/files.hpp"
#include "engine-core/cli/interruption.hpp"
#include "engine-core/cli/limit_options.hpp"
#include "engine-core/game/game.hpp"
#include "engine-core/match/match_engine.hpp"
#include "engine-core/match/suite.hpp"

namespace sixfold::cli {
namespace {

namespace json = boost::json;

constexpr int suite_format_version = 1;

struct SuiteOptions {
  std::string file;
  std::vector<std::string> engine;
  match::Limits limits;
  bool chess960 = false;
  bool json = false;
  bool quiet = false;
};

struct Miss {
  const match::Problem* problem;
  std::string found;
};

struct Results {
  std::string engine;
  std::string limits;
  std::size_t positions = 0;
  std::size_t tried = 0;
  std::vector<Miss> misses;

  [[nodiscard]] std::size_t solved() const { return tried - misses.size(); }
};

void print_text(const Results& results) {
  for (const auto& [problem, found] : results.misses) {
    std::cout << problem->id << ": " << problem->demand << ", but found " << found << '\n';
  }
  std::cout << results.engine << ", at " << results.limits << ": solved " << results.solved()
            << " of " << results.tried;
  if (results.tried < results.positions) std::cout << "; stopped before all " << results.positions;
  std::cout << '\n';
}

void print_json(const Results& results) {
  json::array misses;
  for (const auto& [problem, found] : results.misses) {
    misses.emplace_back(json::object{{"id", problem->id},
                                     {"position", to_fen(problem->position)},
                                     {"demand", problem->demand},
                                     {"found", to_clean_utf8(found)}});
  }
  std::cout << json::serialize(json::object{{"version", suite_format_version},
                                            {"engine", to_clean_utf8(results.engine)},
                                            {"limits", results.limits},
                                            {"positions", results.positions},
                                            {"tried", results.tried},
                                            {"solved", results.solved()},
                                            {"misses", misses}})
            << '\n';
}

Result<void> try_all(const std::vector<match::Problem>& problems, match::MatchEngine& engine,
                     const game::Rules& rules, const SearchLimits& limits, bool quiet,
                     Results& results) {
  for (const match::Problem& problem : problems) {
    TRY_ASSIGN(const auto game, game::start({rules, to_fen(problem.position)}));
    TRY(engine.new_game());
    const auto search = engine.search(*game, limits);
    if (*limits.cancel) break;
    const bool solved = search && problem.solved_by(search->lines.front());
    const std::string found =
        search ? problem.describe(search->lines.front()) : "nothing: " + search.error().message;
    ++results.tried;
    if (!solved) results.misses.push_back({&problem, found});
    if (quiet) continue;
    std::cerr << std::to_string(results.tried) + "/" + std::to_string(problems.size()) + ": " +
                     problem.id + (solved ? " solved by " : " missed with ") + found + "\n";
  }
  return {};
}

Result<void> run_suite(const SuiteOptions& options) {
  TRY_ASSIGN(auto file, open_file(options.file));
  const auto problems = match::read_suite(
      *file, options.chess960 ? chess::Variant::chess960 : chess::Variant::standard);
  if (!problems) return std::unexpected(in_file(options.file, problems.error()));
  TRY_ASSIGN(const auto player,
             match::read_player(game::Family::chess, options.engine, options.limits));
  if (player.limits.clock) {
    return refuse(ErrorCode::invalid_setup, "a suite takes a time, nodes or a depth, not a clock");
  }
  for (const std::string& note : player.notes) tell(note);

  std::atomic<bool> stop = false;
  const Interruption interruption(stop);
  const game::Rules rules = game::find_rules(options.chess960 ? "chess960" : "chess").value();
  TRY_ASSIGN(const auto engine, match::MatchEngine::start(player, rules));
  SearchLimits limits = player.limits.for_search();
  limits.cancel = &stop;
  Results results{engine->name(), to_text(player.limits), problems->size()};
  auto tried = try_all(*problems, *engine, rules, limits, options.quiet, results);
  (options.json ? print_json : print_text)(results);
  std::cout << std::flush;
  return tried;
}

}  // namespace

void add_suite(Command& program) {
  Command command = program.add_command("suite", "Run an EPD test suite, and name the misses");
  auto& options = command.make<SuiteOptions>();
  command.text("FILE", options.file, "Positions with bm, am or dm operations");
  command.texts("--engine", options.engine,
                "NAME=VALUE settings, as for a player of a match, such as program=stockfish");
  add_limit_options(command, options.limits);
  command.flag("--chess960", options.chess960, "The positions are Chess960");
  command.flag("--json", options.json, "Print the results as JSON");
  command.flag("--quiet", options.quiet, "Print no progress");
  command.on_run([&] { return run_suite(options); });
}

}  // namespace sixfold::cli
