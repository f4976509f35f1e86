#include <iomanip>
#include <iostream>

#include "sixfold/ai/player.hpp"
#include "sixfold/base/text.hpp"
#include "sixfold/chess/notation.hpp"
#include "sixfold/chess/perft.hpp"
#include "sixfold/cli/commands.hpp"
#include "sixfold/cli/files.hpp"
#include "sixfold/cli/reports.hpp"
#include "sixfold/cube/profile.hpp"
#include "sixfold/game/chess_game.hpp"
#include "sixfold/game/chess_pgn.hpp"
#include "sixfold/records/game_file.hpp"
#include "sixfold/records/rules_file.hpp"

namespace sixfold::cli {
namespace {

using GamePointer = std::unique_ptr<game::Game>;

/// Runs a reader over a file's text, and names the file in a refusal.
template <class T>
Result<T> load(const std::string& path, Result<T> (*read)(std::string_view)) {
  const auto text = read_file(path);
  if (!text) return std::unexpected(text.error());
  return read(*text).transform_error([&path](const Error& error) { return in_file(path, error); });
}

Result<game::Rules> choose_rules(const GameOptions& options) {
  if (options.rules_file.empty()) return game::find_rules(options.rules);
  auto own = load(options.rules_file, records::read_rules);
  if (own && !options.rules.empty() && options.rules != own->key && options.rules != own->id) {
    return refuse(ErrorCode::unknown_rules, options.rules_file + " holds the rules " +
                                                quote(own->key) + ", not " + quote(options.rules));
  }
  return own;
}

Result<GamePointer> start(const GameOptions& options) {
  return choose_rules(options).and_then([&options](const game::Rules& chosen) {
    return game::start({chosen, options.position, options.sides, options.rounds});
  });
}

Result<GamePointer> start_without_round_limit(const GameOptions& options) {
  return choose_rules(options).and_then([&options](const game::Rules& chosen) {
    // A limit that could never be valid is passed on, to be refused.
    int rounds = options.rounds.value_or(game::Setup::no_round_limit);
    if (chosen.family == game::Family::cube && cube::is_round_limit(rounds)) {
      rounds = game::Setup::no_round_limit;
    }
    return game::start({chosen, options.position, options.sides, rounds});
  });
}

Result<void> play_on(game::Game& game, const PlayOptions& playing) {
  if (playing.pgn && game.setup().rules.family != game::Family::chess) {
    return refuse(ErrorCode::invalid_setup, "PGN records chess only; use --save for cube chess");
  }
  for (std::size_t i = 0; i < playing.actions.size(); ++i) {
    if (const auto step = game.play(playing.actions[i]); !step) {
      return refuse(step.error().code,
                    "action " + std::to_string(i + 1) + ": " + step.error().message);
    }
  }
  if (!playing.save.empty()) {
    if (auto saved = save_file(playing.save, records::write_game(game)); !saved) return saved;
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

}  // namespace

void tell(const std::string& message) { std::cerr << "sixfold: " + message + "\n"; }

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

Result<void> best(const GameOptions& options, const SearchLimits& limits) {
  return start(options)
      .and_then([&limits](const GamePointer& game) { return ai::search(*game, limits); })
      .transform([](const SearchResult& result) { std::cout << search_report(result) << '\n'; });
}

Result<void> rules(const GameOptions& options) {
  if (options.rules.empty() && options.rules_file.empty()) {
    for (const game::Rules& each : game::built_in_rules()) {
      std::cout << std::left << std::setw(10) << each.key << std::setw(12) << each.id << each.title
                << '\n';
    }
    return {};
  }
  const auto chosen = choose_rules(options);
  if (!chosen) return std::unexpected(chosen.error());
  if (chosen->family != game::Family::cube) {
    return refuse(ErrorCode::invalid_rules,
                  chosen->key + " has no parameters: rules files are for cube chess");
  }
  std::cout << trim(records::write_rules(*chosen)) << '\n';
  return {};
}

}  // namespace sixfold::cli
