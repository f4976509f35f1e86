// The program `sixfold-puzzle-data`, which mines puzzles from the engines' games.
#include <format>
#include <fstream>
#include <iostream>
#include <set>

#include <CLI/CLI.hpp>

#include "engine-core/base/random.hpp"
#include "engine-core/base/text.hpp"
#include "engine-core/base/try.hpp"
#include "engine-core/chess/uci/client.hpp"
#include "engine-core/game/chess_game.hpp"
#include "engine-core/puzzle/finder.hpp"
#include "engine-core/puzzle/labels.hpp"
#include "engine-core/puzzle/puzzle_file.hpp"
#include "engine-core/training/program.hpp"
#include "engine-core/training/puzzle_games.hpp"

namespace sixfold::training {
namespace {

constexpr int most_from_a_game = 3;
/// Puzzles of one move are the commonest by far, so in chess most are passed over.
constexpr int percent_of_short_chess = 15;
constexpr int percent_of_short_cube = 50;
constexpr int confirming_depth = 14;

struct Job {
  std::string game;
  std::string output;
  uci::Launch engine;
  std::size_t puzzles = 2400;
};

/// Adds to a file of puzzles, from the game after the last that it names.
class Mine {
 public:
  Mine(const Job& job, std::string confirmer, puzzle::Searcher confirm)
      : job_(job), confirmer_(std::move(confirmer)), confirm_(std::move(confirm)) {}

  Result<void> run() {
    TRY(resume());
    const auto family = job_.game == "chess" ? game::Family::chess : game::Family::cube;
    while (ids_.size() < job_.puzzles) {
      Random random(~++game_);
      const std::size_t enough = std::min(ids_.size() + most_from_a_game, job_.puzzles);
      TRY(play_puzzle_game(family, game_, [&](const game::Game& game) {
        return examine(game, random).transform([&] { return ids_.size() < enough; });
      }));
    }
    std::cout << ids_.size() << " puzzles from " << game_ << " games\n";
    return {};
  }

 private:
  Result<void> resume() {
    std::ifstream earlier(job_.output);
    TRY_ASSIGN(auto reader, puzzle::PuzzleReader::open(earlier));
    while (const auto read = reader.next()) {
      TRY_ASSIGN(const auto found, *read);
      ids_.insert(id_of(found));
      for (const auto word : words(found.source)) {
        if (word.starts_with('#')) game_ = parse_int(word.substr(1)).value_or(0);
      }
    }
    file_.open(job_.output, std::ios::app);
    if (ids_.empty()) file_ << puzzle::file_header;
    return {};
  }

  Result<void> examine(const game::Game& game, Random& random) {
    if (game.steps().size() < rest_until_ && rested_game_ == game_) return {};
    TRY_ASSIGN(auto found, puzzle::propose(game, screen_));
    if (!found) return {};
    // The next few positions would set the same puzzle, or its tail.
    rest_until_ = game.steps().size() + found->moves.size() + 2 * game.seats().size();
    rested_game_ = game_;
    const int kept = job_.game == "chess" ? percent_of_short_chess : percent_of_short_cube;
    if (found->moves.size() == 2 && !random.percent(kept)) return {};
    TRY_ASSIGN(const bool confirmed, puzzle::confirm(*found, confirm_));
    if (!confirmed || !ids_.insert(id_of(*found)).second) return {};
    puzzle::label(*found);
    found->source = std::format("Engine game #{} confirmed by {}", game_, confirmer_);
    if ((file_ << file_line(*found)).flush()) return {};
    return refuse(ErrorCode::invalid_file, "cannot write to " + job_.output);
  }

  const Job& job_;
  std::string confirmer_;
  puzzle::Searcher screen_ = puzzle::own_searcher(puzzle::Effort::screen);
  puzzle::Searcher confirm_;
  std::ofstream file_;
  std::set<std::string> ids_;
  std::uint64_t game_ = 0;
  std::uint64_t rested_game_ = 0;
  std::size_t rest_until_ = 0;
};

Result<void> run(const Job& job) {
  if (job.engine.program.empty()) {
    return Mine(job, "Sixfold", puzzle::own_searcher(puzzle::Effort::confirm)).run();
  }
  if (job.game != "chess") return refuse(ErrorCode::not_allowed, "a UCI engine plays only chess");
  TRY_ASSIGN(const auto client, uci::Client::start(job.engine));
  const auto confirm = [&](const game::Game& game) {
    return client->search(game::chess_history(game), {.depth = confirming_depth, .top = 2});
  };
  return Mine(job, client->name(), confirm).run();
}

}  // namespace
}  // namespace sixfold::training

int main(int argc, char** argv) {
  using namespace sixfold::training;
  Job job;
  return run_program(
      "sixfold-puzzle-data", "Mine puzzles from the engines' games.", argc, argv,
      [&](CLI::App& app) {
        app.add_option("GAME", job.game)->required()->check(CLI::IsMember({"chess", "cube"}));
        app.add_option("FILE", job.output, "The file to create, or to go on with")->required();
        app.add_option("--engine", job.engine.program, "A UCI engine to confirm; else our own");
        app.add_option("--puzzles", job.puzzles, "How many the file should hold");
      },
      [&] { return run(job); });
}
