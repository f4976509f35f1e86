#include "engine-core/puzzle/labels.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>

#include "engine-core/cube/geometry.hpp"
#include "engine-core/game/analysis/reasons.hpp"
#include "engine-core/puzzle/material.hpp"

namespace sixfold::puzzle {
namespace {

using analysis::Topic;
using Themes = std::set<std::string>;

/// What the solution does, as far as both games have it.
struct Solution {
  game::View start;        ///< As the solver first sees it.
  game::ActionView first;  ///< The solver's.
  game::ActionView last;
  game::View end;
  int moves = 0;  ///< The solver's.
  bool mate = false;
  bool quiet = false;      ///< The first move neither takes nor checks.
  bool sacrifice = false;  ///< A reply leaves the solver with less than at the start.
  std::set<Topic> topics;
};

/// What the solver has to choose from at first.
struct Choices {
  int moves = 0;
  int captures = 0;
  int checks = 0;
};

Choices count_choices(game::Game& game) {
  Choices choices;
  for (const game::ActionView& action : game.legal_actions()) {
    ++choices.moves;
    if (action.capture) ++choices.captures;
    game.play(action.action).value();
    if (!game.view().checks.empty()) ++choices.checks;
    game.undo();
  }
  return choices;
}

Solution play_through(const Puzzle& puzzle) {
  const auto game = start(puzzle).value();
  const game::Side solver = game->turn();
  const int lead = material_lead(*game, solver);
  Solution solution{.start = game->view()};
  for (std::size_t i = 1; i < puzzle.moves.size(); ++i) {
    if (i % 2 == 1) {
      solution.sacrifice = solution.sacrifice || material_lead(*game, solver) < lead - 1;
      solution.topics.insert_range(analysis::topics_of(*game, puzzle.moves[i]));
      ++solution.moves;
    }
    game->play(puzzle.moves[i]).value();
    if (i == 1) solution.quiet = !game->step_view(1).capture && game->view().checks.empty();
  }
  solution.first = game->step_view(1);
  solution.last = game->step_view(puzzle.moves.size() - 1);
  solution.end = game->view();
  solution.mate = has_mated(*game);
  return solution;
}

char type_on(const game::View& view, int cell) {
  const auto found = std::ranges::find(view.pieces, cell, &game::PieceView::cell);
  return found == view.pieces.end() ? ' ' : found->type;
}

Themes common_themes(const Solution& solution) {
  constexpr auto lengths = std::to_array({"oneMove", "short", "long", "veryLong"});
  Themes themes{lengths[std::min<std::size_t>(solution.moves, lengths.size()) - 1]};
  if (solution.mate) themes.insert("mate");
  if (solution.sacrifice) themes.insert("sacrifice");
  if (solution.quiet) themes.insert("quietMove");
  if (solution.topics.contains(Topic::promotion)) themes.insert("promotion");
  if (solution.topics.contains(Topic::fork) && !solution.mate && solution.moves > 1) {
    themes.insert("fork");
  }
  return themes;
}

/// The weights are a least-squares fit to the ratings of 1,499 of Lichess's puzzles, rounded. It is
/// rough: in cross-validation the correlation is 0.66, and the standard error 324 points.
int rate_chess(const Solution& solution, game::Game& at_start) {
  const Choices choices = count_choices(at_start);
  const auto [from, to] = solution.first.arrows.front();
  const bool backward = at_start.turn() == 1 ? to / 8 < from / 8 : to / 8 > from / 8;
  // None of those puzzles is a single capture, which is taken to be as plain as a mate.
  const bool plain = solution.mate || (solution.moves == 1 && solution.first.capture);
  return 700 + 214 * (std::min(solution.moves, 4) - 1) - (plain ? 257 : 0) +
         (solution.quiet ? 263 : 0) + (backward ? 130 : 0) + 26 * choices.moves / 10 +
         39 * choices.captures + 56 * choices.checks;
}

void add_chess_themes(const Solution& solution, Themes& themes) {
  const auto officers = std::ranges::count_if(solution.start.pieces, [](const auto& piece) {
    return piece.type != 'P' && piece.type != 'K';
  });
  const bool early = solution.start.round <= 10;
  themes.insert(officers <= 6 ? "endgame" : early ? "opening" : "middlegame");
  if (solution.mate) {
    themes.insert("mateIn" + std::to_string(solution.moves));
    const int king = solution.end.checks.at(0);
    const int to = solution.last.arrows.at(0).to;
    const char mater = type_on(solution.end, to);
    const bool home_rank = king / 8 == 0 || king / 8 == 7;
    if (home_rank && to / 8 == king / 8 && std::abs(to - king) > 1 &&
        (mater == 'R' || mater == 'Q')) {
      themes.insert("backRankMate");
    }
  } else {
    themes.insert("advantage");
    if (solution.moves == 1 && solution.first.capture) themes.insert("hangingPiece");
  }
}

/// The weights are by judgement: a crowd, and a line across the levels, make a move hard to see.
int label_cube(const Solution& solution, Themes& themes) {
  constexpr int few_pieces = 10;
  const auto pieces = static_cast<int>(solution.start.pieces.size());
  const auto sides = static_cast<int>(solution.start.sides.size());
  themes.insert(sides > 2 ? "race" : pieces <= few_pieces ? "fewPieces" : "duel");
  if (solution.first.capture) themes.insert("capture");
  if (solution.topics.contains(Topic::income)) themes.insert("core");

  int rating = 300 + 17 * std::min(pieces, 24) + 13 * pieces + 200 * (solution.moves - 1) +
               (solution.first.capture ? 0 : 200) + (solution.quiet ? 150 : 0);
  if (solution.first.kind != game::ActionKind::move) return rating;
  const auto [from, to] = solution.first.arrows.front();
  const cube::Point step = cube::point_of(to) - cube::point_of(from);
  const int axes = (step.x != 0 ? 1 : 0) + (step.y != 0 ? 1 : 0) + (step.z != 0 ? 1 : 0);
  const int distance = std::max({std::abs(step.x), std::abs(step.y), std::abs(step.z)});
  const bool leap = type_on(solution.start, from) == 'N';
  constexpr auto lines = std::to_array({"straightLine", "flatDiagonal", "spaceDiagonal"});
  themes.insert(leap ? "knightLeap" : lines.at(axes - 1));
  if (step.z != 0) rating += leap ? 200 : 80 * axes;
  return rating + 20 * distance;
}

}  // namespace

void label(Puzzle& puzzle) {
  const Solution solution = play_through(puzzle);
  Themes themes = common_themes(solution);
  if (const auto game = start(puzzle).value(); game->setup().rules.family == game::Family::chess) {
    add_chess_themes(solution, themes);
    puzzle.rating = rate_chess(solution, *game);
  } else {
    puzzle.rating = label_cube(solution, themes);
  }
  puzzle.themes.assign(themes.begin(), themes.end());
}

}  // namespace sixfold::puzzle
