#include <iomanip>
#include <iostream>

#include "engine-core/base/text.hpp"
#include "engine-core/base/try.hpp"
#include "engine-core/chess/notation.hpp"
#include "engine-core/chess/perft.hpp"
#include "engine-core/cli/commands.hpp"
#include "engine-core/cli/files.hpp"
#include "engine-core/cli/game_options.hpp"
#include "engine-core/cli/reports.hpp"
#include "engine-core/cube/profile.hpp"
#include "engine-core/game/chess_game.hpp"
#include "engine-core/game/chess_pgn.hpp"
#include "engine-core/game/records/game_file.hpp"
#include "engine-core/game/records/rules_file.hpp"

namespace sixfold::cli {
namespace {

constexpr int max_perft_depth = 64;

struct PerftOptions {
  int depth = 0;
  bool divide = false;
};

/// What to play, and what to do with the game afterwards.
struct PlayOptions {
  std::vector<std::string> actions;
  std::string save;
  bool pgn = false;
};

Result<GamePointer> start_without_round_limit(const GameOptions& options) {
  return choose_rules(options).and_then([&options](const game::Rules& chosen) {
    // A limit that could never be valid is passed on, to be refused.
    int rounds = options.rounds.value_or(game::Setup::no_round_limit);
    if (chosen.family == game::Family::cube && cube::is_round_limit(rounds)) {
      rounds = game::Setup::no_round_limit;
    }
    return game::start({chosen, options.position, options.sides, rounds, options.goal});
  });
}

Result<void> play_on(game::Game& game, const PlayOptions& playing) {
  if (playing.pgn && game.setup().rules.family != game::Family::chess) {
    return refuse(ErrorCode::invalid_setup, "PGN records chess only; use --save for cube chess");
  }
  TRY(play_all(game, playing.actions));
  if (!playing.save.empty()) {
    TRY(save_file(playing.save, records::write_game(game)));
  }
  std::cout << (playing.pgn ? game::write_pgn(game) : game_report(game) + "\n");
  return {};
}

struct Branch {
  std::string action;
  std::uint64_t count;
};

/// Each legal action, with the count of sequences of `depth` more. Chess is asked directly, as a
/// drawn `Game` has no actions left.
std::vector<Branch> branches(game::Game& game, int depth) {
  std::vector<Branch> found;
  if (game.setup().rules.family == game::Family::chess) {
    const chess::Position& position = game::chess_history(game).current();
    for (const chess::Move move : legal_moves(position)) {
      found.push_back(
          {to_uci(move, position.variant()), chess::perft(position.after(move), depth)});
    }
    return found;
  }
  for (const game::ActionView& view : game.legal_actions()) {
    if (!game.play(view.action)) continue;
    found.push_back({view.action, game.perft(depth)});
    game.undo();
  }
  return found;
}

Result<void> perft(const GameOptions& options, int depth, bool divide) {
  return start_without_round_limit(options).transform([=](const GamePointer& game) {
    if (divide && depth > 0) {
      for (const auto& [action, count] : branches(*game, depth - 1)) {
        std::cout << action << ": " << count << '\n';
      }
    }
    std::cout << game->perft(depth) << '\n';
  });
}

Result<void> moves(const GameOptions& options) {
  return start_without_round_limit(options).transform([](const GamePointer& game) {
    for (const Branch& branch : branches(*game, 0)) std::cout << branch.action << '\n';
  });
}

Result<void> play(const GameOptions& options, const PlayOptions& playing) {
  return start(options).and_then([&](const GamePointer& game) { return play_on(*game, playing); });
}

Result<void> replay(const std::string& path, const PlayOptions& playing) {
  return load(path, records::read_game).and_then([&](const GamePointer& game) {
    return play_on(*game, playing);
  });
}

Result<void> rules(const GameOptions& options) {
  if (options.rules.empty() && options.rules_file.empty()) {
    for (const game::Rules& each : game::built_in_rules()) {
      std::cout << std::left << std::setw(10) << each.key << std::setw(12) << each.id << each.title
                << '\n';
    }
    return {};
  }
  TRY_ASSIGN(const auto chosen, choose_rules(options));
  if (chosen.family != game::Family::cube) {
    return refuse(ErrorCode::invalid_rules,
                  chosen.key + " has no parameters: rules files are for cube chess");
  }
  std::cout << trim(records::write_rules(chosen)) << '\n';
  return {};
}

void add_perft(Command& program) {
  Command command = program.add_command("perft", "Count the action sequences of a given length");
  const auto& game = add_game_options(command);
  auto& options = command.make<PerftOptions>();
  command.number("DEPTH", options.depth, 0, max_perft_depth, "The length");
  command.flag("--divide", options.divide, "First print the count after each legal action");
  command.on_run([&] { return perft(game, options.depth, options.divide); });
}

void add_moves(Command& program) {
  Command command = program.add_command("moves", "List the legal actions");
  const auto& game = add_game_options(command);
  command.on_run([&] { return moves(game); });
}

PlayOptions& add_play_options(Command& command) {
  auto& options = command.make<PlayOptions>();
  command.texts("[ACTION]", options.actions, "In machine form or as people read it");
  command.text("--save", options.save, "Write the game to this game file");
  command.flag("--pgn", options.pgn, "Print PGN instead of JSON (chess)");
  return options;
}

void add_play(Command& program) {
  Command command = program.add_command("play", "Play actions and describe the result as JSON");
  const auto& game = add_game_options(command);
  const auto& playing = add_play_options(command);
  command.on_run([&] { return play(game, playing); });
}

void add_replay(Command& program) {
  Command command = program.add_command("replay", "Load a game file, and go on as play does");
  auto& path = command.make<std::string>();
  command.text("FILE", path, "A file from --save");
  const auto& playing = add_play_options(command);
  command.on_run([&] { return replay(path, playing); });
}

void add_rules(Command& program) {
  Command command = program.add_command("rules", "List the rules, or print one as a rules file");
  auto& game = command.make<GameOptions>();
  command.text("[RULES]", game.rules, "A cube profile");
  command.text("--rules-file", game.rules_file, "Check this file and print it in full");
  command.on_run([&] { return rules(game); });
}

}  // namespace

void add_game_commands(Command& program) {
  for (const auto add : {add_perft, add_moves, add_play, add_replay, add_rules}) add(program);
}

}  // namespace sixfold::cli
