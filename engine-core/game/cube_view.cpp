#include "engine-core/game/cube_view.hpp"

#include <algorithm>
#include <string>

#include "engine-core/cube/notation.hpp"
#include "engine-core/cube/retreat.hpp"
#include "engine-core/cube/scoring.hpp"

namespace sixfold::game {
namespace {

using cube::Action;
using cube::Piece;

std::string stack_label(const std::vector<Piece>& pieces) {
  const Side side = pieces.front().side();
  if (std::ranges::any_of(pieces, [&](Piece piece) { return piece.side() != side; })) {
    return "contested";
  }
  if (std::ranges::contains(pieces, Piece(side, cube::king)) &&
      std::ranges::contains(pieces, Piece(side, cube::queen))) {
    return "royal pair";
  }
  return pieces.size() == 2 ? "pair" : "fusion";
}

SideView side_view(const cube::Profile& profile, const cube::Layout& layout,
                   const cube::Teams& teams, Side side) {
  const cube::Standing& standing = layout.standing;
  SideView view{.side = side,
                .name = std::string(cube::side_name(side)),
                .in_play = standing.in_play.contains(side),
                .points = standing.score(side, teams),
                .layer_turns = standing.layer_turns[side],
                .team = teams.any() ? teams.of(side) : 0,
                .place = standing.places(teams)[side]};
  for (const Side army : cube::all_sides) {
    if (profile.mechanisms.commander(army) == side) view.armies.push_back(army);
  }
  for (const Piece piece : layout.reserves) {
    if (piece.side() == side) view.reserve += cube::letter_of(piece.type());
  }
  return view;
}

void add_targets(const cube::Pattern& pattern, const cube::Board& board, cube::SideSet in_play,
                 View& view) {
  for (const Side side : cube::all_sides) {
    if (!in_play.contains(side)) continue;
    for (int slot = 0; slot < cube::slot_count; ++slot) {
      if (const auto type = pattern[slot]) {
        view.targets.push_back({cube::target_cell(side, slot), side, cube::letter_of(*type),
                                cube::is_anchored(board, pattern, side, slot)});
      }
    }
  }
  for (SideView& standing : view.sides) {
    for (const TargetView& target : view.targets) {
      if (target.side == standing.side && target.anchored) ++standing.anchors;
    }
  }
}

}  // namespace

View cube_view(const cube::Position& position, std::span<const Side> seats) {
  View view =
      cube_view(position.profile(), position.layout(), position.board(), position.lineup(), seats);
  if (position.must_retreat() && !position.over())
    view.mated_by = last_checker(position.board(), position.turn());
  return view;
}

View cube_view(const cube::Profile& profile, const cube::Layout& layout, const cube::Board& board,
               const cube::Lineup& lineup, std::span<const Side> seats) {
  View view{.round = layout.standing.round,
            .goal = lineup.goal,
            .last_round = layout.standing.last_round(lineup)};
  for (const Side side : seats) {
    view.sides.push_back(side_view(profile, layout, lineup.teams, side));
    view.sides.back().income = income_of(profile, lineup, board, side);
  }
  for (const auto& [cell, pieces] : layout.stacks) {
    for (int height = 0; const Piece piece : pieces) {
      view.pieces.push_back({cell, piece.side(), cube::letter_of(piece.type()), height++});
    }
    if (pieces.size() > 1) view.stacks.push_back({cell, stack_label(pieces)});
  }
  for (const Side army : cube::all_sides) {
    if (!cube::checkers(board, army).empty()) {
      view.checks.push_back(board.king_cell(army));
    }
  }
  if (profile.mechanisms.convergence || lineup.core_points > 0) {
    cube::core_cells.for_each([&](cube::Cell cell) { view.core.push_back(cell); });
  }
  if (profile.mechanisms.convergence) {
    add_targets(profile.pattern, board, layout.standing.in_play, view);
  }
  return view;
}

ActionView cube_action_view(const cube::Profile& profile, Action action, bool capture) {
  ActionView view{.action = cube::action_text(action), .capture = capture};
  switch (action.kind()) {
    case Action::Kind::promotion:
      view.piece = cube::letter_of(action.type());
      [[fallthrough]];
    case Action::Kind::move:
      for (int steps = 0; steps < cube::side_count; steps += profile.mechanisms.army_stride()) {
        view.arrows.push_back(
            {cube::carried(action.from(), steps), cube::carried(action.to(), steps)});
      }
      break;
    case Action::Kind::restore:
      view.kind = ActionKind::restore;
      view.piece = cube::letter_of(action.type());
      view.arrows.push_back({cube::no_cell, action.to()});
      break;
    case Action::Kind::layer_turn:
      view.kind = ActionKind::layer_turn;
      break;
    case Action::Kind::pass:
      view.kind = ActionKind::pass;
      break;
  }
  return view;
}

}  // namespace sixfold::game
