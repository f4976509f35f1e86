#include "engine-core/puzzle/finder.hpp"

#include <algorithm>
#include <cmath>

#include "engine-core/base/try.hpp"
#include "engine-core/game/ai/player.hpp"
#include "engine-core/game/cube_game.hpp"
#include "engine-core/puzzle/material.hpp"

namespace sixfold::puzzle {
namespace {

constexpr std::size_t most_solver_moves = 4;
constexpr int least_gain = 2;
/// With fewer, a guess does as well as a thought.
constexpr std::size_t least_choices = 5;

/// What a chess move needs to be clearly best. A short search sees less of what it is worth.
struct Margin {
  int lead;
  double gap;
};
constexpr Margin proposing{130, 0.17};
constexpr Margin confirming{200, 0.25};
constexpr int least_cube_gap = 300;

bool is_chess(const game::Game& game) { return game.setup().rules.family == game::Family::chess; }

int sides_in_play(const game::Game& game) {
  return static_cast<int>(
      std::ranges::count_if(game.seats(), [&](game::Side side) { return game.in_play(side); }));
}

/// The curve that Lichess fitted to its players' games.
double chess_chance(int score) { return 1 / (1 + std::exp(-0.00368 * score)); }

bool mates(game::Game& game, const std::string& action) {
  if (!game.play(action)) return false;
  const bool mated = has_mated(game);
  game.undo();
  return mated;
}

/// A mate in the cube only scores, so it too has to be better than the rest.
bool is_clearly_best(game::Game& game, const SearchResult& found, Margin margin) {
  const SearchLine& best = found.lines.front();
  const bool mate = mates(game, best.actions.front());
  if (mate && is_chess(game)) return true;
  if (found.lines.size() < 2) return false;
  const SearchLine& second = found.lines[1];
  if (is_chess(game)) {
    return best.score >= margin.lead &&
           chess_chance(best.score) - chess_chance(second.score) >= margin.gap;
  }
  return best.score - second.score >= least_cube_gap ||
         (mate && mates(game, second.actions.front()));
}

/// The game afresh from before its last move, as a puzzle would start it.
Puzzle set_by_last_move(const game::Game& game) {
  const auto before = game.clone();
  before->undo();
  const std::string& sides = game.setup().sides;
  return {.rules = game.setup().rules.id,
          .sides = sides.contains('v') ? sides : "",
          .position = before->position(),
          .moves = {game.steps().back().action}};
}

/// Near a cube game's end the best move depends on its goal and limit, which a puzzle lacks.
bool is_open(const game::Game& game) {
  if (game.outcome() || game.legal_actions().size() < least_choices) return false;
  if (is_chess(game)) return true;
  constexpr int margin = 20;
  const cube::Position& position = game::cube_position(game);
  const auto near_goal = [&](cube::Side side) {
    return position.goal() != cube::no_goal && position.score(side) + margin >= position.goal();
  };
  return sides_in_play(game) > 1 && !position.must_retreat() &&
         position.standing().round + 3 < position.round_limit() &&
         std::ranges::none_of(cube::all_sides, near_goal);
}

}  // namespace

Searcher own_searcher(Effort effort) {
  const int hash_mb = effort == Effort::screen ? 1 : 4;
  const auto player = [&](cube::Evaluation evaluation) {
    return std::make_shared<ai::Player>(
        ai::Settings{.chess = {.hash_mb = hash_mb}, .cube = {.evaluation = evaluation}});
  };
  return [effort, usual = player(cube::Evaluation::automatic),
          by_hand = player(cube::Evaluation::hand)](const game::Game& game) {
    // Between two sides alpha-beta sees further, and it knows boards with few pieces.
    const bool network = sides_in_play(game) > 2 && usual->uses_network(game, max_level);
    std::uint64_t nodes = is_chess(game) ? 6'000 : 20'000;
    if (network) nodes = 100;
    if (effort == Effort::confirm) nodes *= 30;
    return (network ? usual : by_hand)->search(game, {.nodes = nodes, .top = 2});
  };
}

Result<std::optional<Puzzle>> propose(const game::Game& game, const Searcher& search) {
  if (game.steps().empty() || game.steps().back().ruling || game.outcome()) return std::nullopt;
  Puzzle puzzle = set_by_last_move(game);
  const auto started = start(puzzle);
  if (!started || !is_open(**started)) return std::nullopt;
  game::Game& line = **started;
  const game::Side solver = line.turn();
  if (line.steps().back().side == solver) return std::nullopt;
  // From before the rival's move, so that to take back a piece is no gain.
  line.undo();
  const int lead = material_lead(line, solver);
  TRY(line.play(puzzle.moves.front()));
  const int wanted = std::max(lead, material_lead(line, solver)) + least_gain;

  while (puzzle.moves.size() < 2 * most_solver_moves) {
    TRY_ASSIGN(const auto found, search(line));
    if (!is_clearly_best(line, found, proposing)) break;
    const SearchLine& best = found.lines.front();
    TRY(line.play(puzzle.moves.emplace_back(best.actions.front())));
    if (has_mated(line)) return puzzle;
    if (line.outcome()) break;
    if (sides_in_play(line) > 2) {
      if (!line.step_view(1).capture) break;
      return puzzle;
    }
    if (best.actions.size() < 2 || !line.play(best.actions[1])) break;
    if (!(best.mate > 0) && material_lead(line, solver) >= wanted) return puzzle;
    if (line.outcome() || line.turn() != solver) break;
    puzzle.moves.push_back(best.actions[1]);
  }
  return std::nullopt;
}

Result<bool> confirm(const Puzzle& puzzle, const Searcher& search) {
  TRY_ASSIGN(const auto game, start(puzzle));
  for (std::size_t i = 1; i < puzzle.moves.size(); ++i) {
    const std::string& move = puzzle.moves[i];
    // The rules vouch for a mate in chess.
    if (i % 2 == 1 && !(is_chess(*game) && mates(*game, move))) {
      TRY_ASSIGN(const auto found, search(*game));
      const std::string& best = found.lines.front().actions.front();
      const bool agrees = best == move || (mates(*game, best) && mates(*game, move));
      if (!agrees || !is_clearly_best(*game, found, confirming)) return false;
    }
    TRY(game->play(move));
  }
  return true;
}

}  // namespace sixfold::puzzle
