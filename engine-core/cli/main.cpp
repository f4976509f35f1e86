#include <charconv>
#include <cstdint>
#include <exception>
#include <iostream>
#include <limits>
#include <string>

#include <CLI/CLI.hpp>

#include "sixfold/base/text.hpp"
#include "sixfold/cli/commands.hpp"

namespace sixfold::cli {
namespace {

constexpr int exit_failed = 1;
constexpr int exit_refused = 2;

constexpr int max_depth = 64;
constexpr int max_lines = 1000;
constexpr std::int64_t max_time_ms = 86'400'000;

/// Takes decimal numbers only. Left alone, CLI11 reads 010 as eight and an empty value as zero.
CLI::Validator whole_number(std::int64_t least, std::int64_t most) {
  const std::string range = std::to_string(least) + " to " + std::to_string(most);
  const auto check = [=](std::string& given) -> std::string {
    const std::string text(trim(given));
    const char* end = text.data() + text.size();
    std::int64_t value = 0;
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    if (error != std::errc{} || stop != end || value < least || value > most) {
      return "needs a whole number from " + range + ", not " + quote(given);
    }
    given = std::to_string(value);
    return "";
  };
  return {check, range};
}

/// Each subcommand's callback runs its command, once the whole line has been parsed.
class Program {
 public:
  Program() {
    app_.set_version_flag("--version", "sixfold " SIXFOLD_VERSION);
    app_.require_subcommand(0, 1);
    add_move_commands();
    add_play_commands();
    add_best();
    add_rules();
    add_pgn();
    add_bench();
    refuse_empty_values();
  }

  int run(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::Success& help) {
      return app_.exit(help);
    } catch (const CLI::ParseError& error) {
      // Some of CLI11's messages start with the program's name already.
      constexpr std::string_view name = "sixfold: ";
      std::string message = error.what();
      if (message.starts_with(name)) message.erase(0, name.size());
      tell(message + " (see --help)");
      return exit_refused;
    }
    if (app_.get_subcommands().empty()) {
      std::cerr << app_.help();
      tell("a command is required");
      return exit_refused;
    }
    if (!(std::cout << std::flush)) {
      tell("cannot write to standard output");
      return exit_failed;
    }
    if (!result_) tell(result_.error().message);
    return result_ ? 0 : exit_refused;
  }

 private:
  /// An empty value, as from a shell variable that is not set, would pass for an option left out.
  void refuse_empty_values() {
    const auto check = [](const std::string& given) -> std::string {
      return trim(given).empty() ? "the value is empty" : "";
    };
    for (CLI::App* command : app_.get_subcommands([](CLI::App*) { return true; })) {
      for (CLI::Option* option : command->get_options()) {
        if (option->get_expected_min() > 0) option->check(check);
      }
    }
  }

  CLI::App* add_game_command(const std::string& name, const std::string& description) {
    CLI::App* command = app_.add_subcommand(name, description);
    command
        ->add_option("RULES", game_.rules,
                     "chess, chess960, classic, training, asgard, rubik, hodge, or the key of "
                     "the rules file")
        ->required();
    command->add_option("--position", game_.position, "A FEN or cube position; else the start");
    command->add_option("--sides", game_.sides, "The sides in play, such as 135 (cube chess)");
    command->add_option("--rounds", game_.rounds, "The round limit; 0 for none (cube chess)")
        ->transform(whole_number(0, std::numeric_limits<int>::max()).description(""));
    command->add_option("--rules-file", game_.rules_file, "A JSON file with rules of your own");
    return command;
  }

  void add_move_commands() {
    CLI::App* command = add_game_command("perft", "Count the action sequences of a given length");
    command->add_option("DEPTH", depth_, "The length")
        ->required()
        ->transform(whole_number(0, max_depth));
    command->add_flag("--divide", divide_, "First print the count after each legal action");
    command->callback([this] { result_ = perft(game_, depth_, divide_); });

    add_game_command("moves", "List the legal actions")->callback([this] {
      result_ = moves(game_);
    });
  }

  void add_play_commands() {
    CLI::App* fresh = add_game_command("play", "Play actions and describe the result as JSON");
    fresh->callback([this] { result_ = play(game_, playing_); });

    CLI::App* saved = app_.add_subcommand("replay", "Load a game file, and go on as play does");
    saved->add_option("FILE", file_, "A file from --save")->required();
    saved->callback([this] { result_ = replay(file_, playing_); });

    for (CLI::App* command : {fresh, saved}) {
      command->add_option("ACTION", playing_.actions, "In machine form or as people read it");
      command->add_option("--save", playing_.save, "Write the game to this game file");
      command->add_flag("--pgn", playing_.pgn, "Print PGN instead of JSON (chess)");
    }
  }

  void add_best() {
    CLI::App* command = add_game_command("best", "Search for the best action");
    command->add_option("--depth", limits_.depth, "Stop after this many plies")
        ->transform(whole_number(1, max_depth));
    command->add_option("--time-ms", limits_.time_ms, "Stop after this time; 1000 without --depth")
        ->transform(whole_number(0, max_time_ms));
    command->add_option("--level", limits_.level, "The strength; the highest by default")
        ->transform(whole_number(min_level, max_level));
    command->add_option("--top", limits_.top, "How many lines to report")
        ->transform(whole_number(1, max_lines));
    command->add_option("--seed", limits_.seed, "Varies the errors of the lower levels")
        ->transform(whole_number(0, std::numeric_limits<std::int64_t>::max()).description(""));
    command->callback([this] { result_ = best(game_, limits_); });
  }

  void add_rules() {
    CLI::App* command =
        app_.add_subcommand("rules", "List the rules, or print one as a rules file");
    command->add_option("RULES", game_.rules, "A cube profile");
    command->add_option("--rules-file", game_.rules_file, "Check this file and print it in full");
    command->callback([this] { result_ = rules(game_); });
  }

  void add_pgn() {
    CLI::App* command = app_.add_subcommand("pgn", "Print the last FEN of each game in a PGN file");
    command->add_option("FILE", file_, "The file, or - for standard input")->required();
    command->add_flag("--rewrite", rewrite_, "Print the games as clean PGN instead");
    command->callback([this] { result_ = pgn(file_, rewrite_); });
  }

  void add_bench() {
    CLI::App* command = app_.add_subcommand("bench", "Measure speed");
    command->add_flag("--quick", bench_.quick, "Take a second, and be less exact");
    command->add_flag("--csv", bench_.csv, "Print CSV instead of a table");
    command->add_option("--peer", bench_.peer, "The Stockfish program to measure beside");
    command->require_subcommand(0, 1);
    command->add_subcommand("perft", "Move generation (the default)")->fallthrough();
    command->callback([this] { result_ = bench_perft(bench_); });
  }

  CLI::App app_{"Chess and cube chess from the command line.", "sixfold"};
  GameOptions game_;
  PlayOptions playing_;
  SearchLimits limits_;
  BenchOptions bench_;
  std::string file_;
  int depth_ = 0;
  bool divide_ = false;
  bool rewrite_ = false;
  Result<void> result_;
};

}  // namespace
}  // namespace sixfold::cli

int main(int argc, char** argv) {
  try {
    return sixfold::cli::Program().run(argc, argv);
  } catch (const std::exception& error) {
    sixfold::cli::tell(error.what());
    return sixfold::cli::exit_failed;
  }
}
