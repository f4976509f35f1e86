#include "engine-core/cube/setup.hpp"

#include <algorithm>
#include <utility>

#include "engine-core/base/try.hpp"

namespace sixfold::cube {
namespace {

std::string named(Side side) { return std::string(side_name(side)); }

using PieceCounts = PerSide<std::array<int, piece_type_count>>;

PieceCounts count_pieces(const Layout& layout) {
  PieceCounts piece_counts;
  for (const Stack& stack : layout.stacks) {
    for (const Piece piece : stack.pieces) ++piece_counts[piece.side()][piece.type()];
  }
  for (const Piece piece : layout.reserves) ++piece_counts[piece.side()][piece.type()];
  return piece_counts;
}

void check_cells(const Profile& profile, const Layout& layout, Problems& problems) {
  CellSet seen;
  for (const auto& [cell, pieces] : layout.stacks) {
    if (seen.contains(cell)) {
      problems.push_back("the cell " + cell_name(cell) + " is named twice");
    }
    seen.insert(cell);
    if (pieces.size() > 1 && !(profile.mechanisms.convergence && in_core(cell))) {
      problems.push_back(
          "there is a stack on " + cell_name(cell) + ", " +
          (profile.mechanisms.convergence ? "outside the core" : "and these rules have none"));
    }
    const auto unpromoted = [&](Piece piece) {
      return piece.type() == pawn && frame_point(piece.side(), cell).z == edge - 1;
    };
    if (profile.mechanisms.has_promotion() && std::ranges::any_of(pieces, unpromoted)) {
      problems.push_back("the pawn on " + cell_name(cell) + " stands where it would have promoted");
    }
  }
  if (!layout.reserves.empty() && !profile.mechanisms.convergence) {
    problems.emplace_back("there is a reserve, and these rules have none");
  }
}

void check_armies(const Profile& profile, const Layout& layout, Problems& problems) {
  const Mechanisms& mechanisms = profile.mechanisms;
  const PieceCounts piece_counts = count_pieces(layout);
  int total = 0;
  for (const Side army : all_sides) {
    int size = 0;
    for (const int count : piece_counts[army]) size += count;
    total += size;
    const bool in_play = layout.standing.in_play.contains(mechanisms.commander(army));
    if (size > 0 && !in_play && !mechanisms.solitaire) {
      problems.push_back(named(army) + " has pieces and is not in play");
    }
    if (piece_counts[army][king] > 1) problems.push_back(named(army) + " has more than one king");
    if (piece_counts[army][king] == 0 && in_play && mechanisms.needs_king()) {
      problems.push_back(named(army) + " has no king");
    }
  }
  if (total > max_pieces) {
    problems.push_back("there are " + std::to_string(total) + " pieces, and the most is " +
                       std::to_string(max_pieces));
  }
}

void check_symmetry(const Profile& profile, const Layout& layout, Problems& problems) {
  if (!profile.mechanisms.linked_armies) return;
  const int stride = profile.mechanisms.army_stride();
  std::array<Piece, cell_count> tops{};
  for (const auto& [cell, pieces] : layout.stacks) {
    if (!pieces.empty()) tops[cell] = pieces.back();
  }
  for (Cell cell = 0; cell < cell_count; ++cell) {
    if (!tops[cell]) continue;
    const Piece image(side_after(tops[cell].side(), stride), tops[cell].type());
    if (tops[carried(cell, stride)] == image) continue;
    problems.push_back("the threefold symmetry needs " + named(image.side()) + "'s " +
                       std::string(type_name(image.type())) + " on " +
                       cell_name(carried(cell, stride)) + ", to match " + cell_name(cell));
  }
}

void check_side(const Profile& profile, const Standing& standing, const Teams& teams, Side side,
                Problems& problems) {
  const bool in_play = standing.in_play.contains(side);
  const bool eliminated = standing.fall[side] != 0;
  const auto seats_it = [&](const Lineup& lineup) { return lineup.sides.contains(side); };
  if ((in_play || eliminated) && std::ranges::none_of(profile.lineups, seats_it)) {
    problems.push_back(named(side) + " has no seat under these rules");
  }
  if (in_play && eliminated) problems.push_back(named(side) + " is both in play and eliminated");
  if (standing.points[side] < 0) problems.push_back(named(side) + " has negative points");
  if (const int most = max_tally / teams.members(side).size(); standing.points[side] > most) {
    problems.push_back(named(side) + " has more than " + std::to_string(most) + " points");
  }
}

void check_standing(const Profile& profile, const Standing& standing, const Teams& teams,
                    Problems& problems) {
  if (!standing.in_play.contains(standing.turn)) {
    problems.push_back(named(standing.turn) + " is to move and is not in play");
  }
  if (standing.round < 1 || standing.round > max_tally) {
    problems.push_back("the round is " + std::to_string(standing.round) + ", and must be 1 to " +
                       std::to_string(max_tally));
  }
  for (const Side side : all_sides) check_side(profile, standing, teams, side, problems);
  if (profile.layer_turns == 0 && std::ranges::max(standing.layer_turns.values) > 0) {
    problems.emplace_back("there are layer turns, and these rules have none");
  }
}

std::string already_over(const std::string& cause) { return "the game is already over: " + cause; }

void check_not_over(const Profile& profile, const Standing& standing, const Lineup& lineup,
                    Problems& problems) {
  if (lineup.teams.among(standing.in_play).size() < profile.mechanisms.fewest_teams()) {
    problems.push_back(already_over("too few sides are in play"));
  }
  if (lineup.goal < no_goal || lineup.goal > max_goal) {
    problems.push_back("the goal is " + std::to_string(lineup.goal) + ", and must be 1 to " +
                       std::to_string(max_goal));
  }
  const int round_limit = lineup.rounds;
  if (!is_round_limit(round_limit)) {
    problems.push_back("the round limit is " + std::to_string(round_limit) + ", and must be " +
                       std::to_string(min_round_limit) + " to " + std::to_string(max_round_limit));
  } else if (round_limit != no_round_limit && standing.round > round_limit) {
    problems.push_back(already_over("round " + std::to_string(standing.round) +
                                    " is past the limit of " + std::to_string(round_limit)));
  }
}

}  // namespace

Result<Position> set_up(SharedProfile profile, const Layout& layout, int round_limit) {
  Lineup lineup = profile->lineup_for(layout.standing);
  lineup.rounds = round_limit;
  return set_up(std::move(profile), layout, lineup);
}

Result<Position> set_up(SharedProfile profile, const Layout& layout, const Lineup& lineup) {
  Problems problems;
  check_cells(*profile, layout, problems);
  check_armies(*profile, layout, problems);
  check_symmetry(*profile, layout, problems);
  check_standing(*profile, layout.standing, lineup.teams, problems);
  check_not_over(*profile, layout.standing, lineup, problems);
  if (!problems.empty()) return refuse(ErrorCode::invalid_setup, summary(problems));

  Position position(std::move(profile), layout, lineup);
  if (!position.over()) return position;
  const bool assembled = position.standing().ending == Ending::assembly;
  return refuse(ErrorCode::invalid_setup,
                already_over(named(layout.standing.turn) +
                             (assembled ? " has won by assembly" : " is mated")));
}

Result<Layout> read_layout(std::string_view text) {
  if (text.size() > max_position_text) {
    return refuse(ErrorCode::too_large,
                  "a position has at most " + std::to_string(max_position_text) + " bytes");
  }
  Problems problems;
  Layout layout = parse_layout(text, problems);
  if (!problems.empty()) return refuse(ErrorCode::invalid_setup, summary(problems));
  return layout;
}

Result<Position> read_position(SharedProfile profile, std::string_view text, int round_limit) {
  TRY_ASSIGN(const auto layout, read_layout(text));
  return set_up(std::move(profile), layout, round_limit);
}

void check_start(const Profile& profile, Problems& problems) {
  const auto kings = std::ranges::count(profile.pattern, king);
  const auto pieces = slot_count - std::ranges::count(profile.pattern, std::optional<PieceType>());
  if (pieces == 0) problems.emplace_back("the start pattern is empty");
  if (kings > 1) problems.emplace_back("the start pattern has more than one king");
  if (kings == 0 && profile.mechanisms.needs_king()) {
    problems.emplace_back("the start pattern has no king");
  }
  if (profile.anchors_to_win > pieces) {
    problems.push_back("a win takes " + std::to_string(profile.anchors_to_win) +
                       " anchors, and the start pattern has " + std::to_string(pieces) + " pieces");
  }
  if (kings != 1) return;
  for (const Lineup& lineup : profile.lineups) {
    Board board(profile.mechanisms, lineup.teams);
    for (const auto& [cell, stack] : start_layout(profile, lineup.sides).stacks) {
      board.put(cell, stack.front());
    }
    for (const Side side : all_sides) {
      if (checkers(board, side).empty()) continue;
      problems.push_back("the start pattern puts " + named(side) +
                         "'s king in check, with the sides " + lineup.text() + " in play");
      return;
    }
  }
}

}  // namespace sixfold::cube
