#include "engine-core/match/cube_game_stats.hpp"

#include <algorithm>
#include <optional>

#include "engine-core/cube/notation.hpp"
#include "engine-core/game/cube_game.hpp"

namespace sixfold::match {
namespace {

using cube::Position;
using cube::SideSet;

/// The teams that are in first place.
SideSet leaders(const Position& position) {
  SideSet found;
  const auto places = position.places();
  for (const cube::Side side : cube::all_sides) {
    if (places[side] == 1) found.insert(position.teams().of(side));
  }
  return found;
}

int count_queens(const Position& position) {
  const cube::Layout layout = position.layout();
  const auto queens = [](const std::vector<cube::Piece>& pieces) {
    return static_cast<int>(std::ranges::count(pieces, cube::queen, &cube::Piece::type));
  };
  int count = queens(layout.reserves);
  for (const cube::Stack& stack : layout.stacks) count += queens(stack.pieces);
  return count;
}

void add_action(Position before, cube::Action action, std::size_t third,
                CubeGameStats& cube_stats) {
  const cube::Side side = before.turn();
  cube_stats.mates += before.must_retreat() ? 1 : 0;
  cube_stats.layer_turns[third] += action.kind() == cube::Action::Kind::layer_turn ? 1 : 0;
  if (action.moves_piece() && before.board().rivals(side).contains(action.to())) {
    ++(before.victim(action) ? cube_stats.captures[third] : cube_stats.covers);
  }
  cube::PerSide<int> anchors;
  for (const cube::Side rival : cube::all_sides) anchors[rival] = before.anchors(rival);
  before.play(action);
  for (const cube::Side rival : cube::all_sides) {
    if (rival != side)
      cube_stats.anchors_broken += std::max(0, anchors[rival] - before.anchors(rival));
  }
}

}  // namespace

CubeGameStats& CubeGameStats::operator+=(const CubeGameStats& other) {
  half_time_leader_wins += other.half_time_leader_wins;
  lead_changes += other.lead_changes;
  queens += other.queens;
  mates += other.mates;
  covers += other.covers;
  anchors_broken += other.anchors_broken;
  layer_turns_unused += other.layer_turns_unused;
  for (std::size_t third = 0; third < captures.size(); ++third) {
    captures[third] += other.captures[third];
    layer_turns[third] += other.layer_turns[third];
  }
  return *this;
}

CubeGameStats cube_stats_of(const game::Game& game, std::size_t opening_plies, int rounds) {
  const auto replay = game::start(game.setup()).value();
  const Position& position = game::cube_position(*replay);
  const int half_time = (position.standing().round + rounds - 1) / 2;
  const auto steps = game.steps();

  CubeGameStats cube_stats;
  SideSet half_time_leaders = leaders(position);
  SideSet leader;
  std::optional<int> queens;
  for (std::size_t index = 0; index < steps.size(); ++index) {
    const int round = position.standing().round;
    if (!queens && round >= queen_count_round) queens = count_queens(position);
    if (!steps[index].ruling && index >= opening_plies) {
      add_action(
          position, read_action(position, steps[index].action).value(),
          cube_stats.captures.size() * (index - opening_plies) / (steps.size() - opening_plies),
          cube_stats);
    }
    replay->play(steps[index].action).value();
    if (position.standing().round == round && !position.over()) continue;
    const SideSet ahead = leaders(position);
    if (round == half_time) half_time_leaders = ahead;
    if (ahead.size() > 1 || ahead == leader) continue;
    cube_stats.lead_changes += leader.empty() ? 0 : 1;
    leader = ahead;
  }
  const SideSet winners = leaders(position);
  cube_stats.half_time_leader_wins = static_cast<double>((half_time_leaders & winners).size()) /
                                     (half_time_leaders.size() * winners.size());
  cube_stats.queens = queens.value_or(count_queens(position));
  for (const int left : position.standing().layer_turns.values)
    cube_stats.layer_turns_unused += left;
  return cube_stats;
}

}  // namespace sixfold::match
