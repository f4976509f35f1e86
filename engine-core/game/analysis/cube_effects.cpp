#include <algorithm>

#include "engine-core/cube/movegen.hpp"
#include "engine-core/cube/notation.hpp"
#include "engine-core/cube/retreat.hpp"
#include "engine-core/game/analysis/effects.hpp"
#include "engine-core/game/cube_game.hpp"

namespace sixfold::analysis {
namespace {

using cube::Action;
using cube::Cell;
using cube::Side;

std::string named(Side side) { return std::string(cube::side_name(side)); }

/// "1 point", "2 points".
std::string counted(int count, const std::string& noun) {
  return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

/// The sides in play that are against `side`, in the order in which they move after it.
std::vector<Side> rivals_of(const cube::Position& position, Side side) {
  std::vector<Side> rivals;
  for (int steps = 1; steps < cube::side_count; ++steps) {
    const Side other = cube::side_after(side, steps);
    if (position.standing().in_play.contains(other) &&
        !position.board().teams().together(side, other)) {
      rivals.push_back(other);
    }
  }
  return rivals;
}

/// Asks `test` once the sides before `side` have passed, whatever has become of the game by then.
template <class Test>
bool after_passes(cube::Position& position, Side side, Test test) {
  if (position.over()) return test();
  position.skip_to(side);
  const bool holds = test();
  position.undo();
  return holds;
}

/// Whether `side` would get a turn, with a legal action that passes the test.
template <class Test>
bool could_play(cube::Position& position, Side side, Test test) {
  return after_passes(position, side, [&] {
    return position.turn() == side && std::ranges::any_of(position.actions(), test);
  });
}

bool would_assemble(cube::Position& position, Side side) {
  return after_passes(position, side, [&] {
    return position.standing().ending == cube::Ending::assembly && position.turn() == side;
  });
}

/// For a side in play. Under laws without the retreat, a mate takes it out.
bool would_be_mated(cube::Position& position, Side side) {
  return is_cornered(position.board(), side) && after_passes(position, side, [&] {
           return !position.standing().in_play.contains(side) ||
                  (position.turn() == side && position.must_retreat());
         });
}

bool anchored_at(const cube::Position& position, Side side, Cell cell) {
  for (int slot = 0; slot < cube::slot_count; ++slot) {
    if (cube::target_cell(side, slot) == cell) return position.anchored(side, slot);
  }
  return false;
}

Placed placed(const cube::Position& position, Cell cell) {
  const cube::Piece piece = position.board().top(cell);
  const bool anchor = anchored_at(position, piece.side(), cell);
  // A piece counts for something even under laws that give no points for it.
  return {.cell = cell,
          .cell_name = cube::cell_name(cell),
          .army = cube::side_name(piece.side()),
          .type = type_name(piece.type()),
          .value = std::max(position.profile().points[piece.type()], 1) + (anchor ? 1 : 0),
          .anchor = anchor};
}

bool any_can_move(const cube::Board& board, const cube::CellSet& pieces, Cell to) {
  bool found = false;
  pieces.for_each([&](Cell from) { found = found || can_move(board, from, to); });
  return found;
}

/// A side's own pieces, with those of the armies that are linked to it.
const cube::CellSet& commanded(const cube::Board& board, Side side) {
  return board.mechanisms().linked_armies ? board.friends(side) : board.army(side);
}

/// `Threat::answered`, for a capture by the side to move.
bool can_take_back(cube::Position& position, Action action) {
  const cube::Board& board = position.board();
  const auto takes_back = [&](Action reply) {
    if (!reply.moves_piece()) return false;
    for (int steps = 0; steps < cube::side_count; steps += board.mechanisms().army_stride()) {
      if (cube::carried(reply.to(), steps) == action.to()) return true;
    }
    return false;
  };
  const cube::SideSet friends =
      board.teams().members(board.top(action.to()).side()) & position.standing().in_play;
  return std::ranges::any_of(cube::all_sides, [&](Side side) {
    if (!friends.contains(side)) return false;
    const bool in_check = !checkers(board, side).empty();
    position.play(action);
    const bool answers = any_can_move(board, commanded(board, side), action.to()) &&
                         (in_check || could_play(position, side, takes_back));
    position.undo();
    return answers;
  });
}

/// Adds the captures that `attacker` would have on its turn, of those that concern `side`.
void add_threats(cube::Position& position, Side attacker, Side side, std::vector<Threat>& threats) {
  const cube::Board& board = position.board();
  could_play(position, attacker, [&](Action action) {
    if (!action.moves_piece() || !board.rivals(attacker).contains(action.to())) return false;
    if (action.kind() == Action::Kind::promotion && action.type() != cube::queen) return false;
    for (int steps = 0; steps < cube::side_count; steps += board.mechanisms().army_stride()) {
      const Cell from = cube::carried(action.from(), steps);
      const Cell to = cube::carried(action.to(), steps);
      if (board.top(from).side() != side && board.top(to).side() != side) continue;
      threats.push_back(
          {placed(position, from), placed(position, to), can_take_back(position, action)});
    }
    return false;
  });
}

/// Without the retreat, a cornered side is about to be cleared away, or to move under a reprieve.
bool is_unsettled(const cube::Position& position) {
  const cube::Mechanisms& laws = position.board().mechanisms();
  return laws.has_check() && !laws.retreat && std::ranges::any_of(cube::all_sides, [&](Side side) {
           return position.standing().in_play.contains(side) && is_cornered(position.board(), side);
         });
}

Tension tension_of(cube::Position& position, Side side) {
  const cube::Board& board = position.board();
  Tension tension;
  if (is_unsettled(position)) {
    // Nothing is then sure to hang, and nothing is sure to be safe.
    board.army(side).for_each([&](Cell cell) { tension.attacked.push_back(cell); });
    return tension;
  }
  for (const Side rival : rivals_of(position, side)) {
    add_threats(position, rival, side, tension.suffered);
  }
  add_threats(position, side, side, tension.made);
  board.army(side).for_each([&](Cell cell) {
    if (any_can_move(board, board.rivals(side), cell)) tension.attacked.push_back(cell);
  });
  return tension;
}

/// Finds an action's effects by comparing the positions before and after it.
class Comparison {
 public:
  Comparison(const cube::Position& position, Action action)
      : before_(position), after_(position), action_(action), side_(position.turn()) {
    after_.play(action);
  }

  Effects effects(Replies replies) && {
    // Without the retreat, a chain of mates can come round to the mover and clear its pieces away.
    if (!after_.standing().in_play.contains(side_)) return {};
    effects_.before = tension_of(before_, side_);
    effects_.ends_game = after_.over();
    effects_.opposed = !rivals_of(after_, side_).empty();
    add_action();
    add_ending();
    for (const Side rival : rivals_of(before_, side_)) add_mate_or_check(rival);
    if (after_.over()) return std::move(effects_);

    effects_.after = tension_of(after_, side_);
    add_goal();
    if (board().mechanisms().convergence) {
      add_own_anchors();
      add_rival_anchors();
      add_assemblies(replies);
    } else {
      add_core();
      if (replies == Replies::tried) add_allowed_mate();
    }
    return std::move(effects_);
  }

 private:
  [[nodiscard]] const cube::Board& board() const { return after_.board(); }
  [[nodiscard]] const cube::Profile& profile() const { return after_.profile(); }

  void gain(Topic topic, std::string text) { effects_.gains.push_back({topic, std::move(text)}); }
  void cost(Topic topic, std::string text) { effects_.costs.push_back({topic, std::move(text)}); }

  void add_action() {
    if (action_.kind() == Action::Kind::layer_turn) {
      effects_.simple = false;
      const int price = profile().layer_turn_cost;
      if (price > 0) cost(Topic::income, "spends " + counted(price, "point") + " on a layer turn");
      return;
    }
    if (action_.kind() == Action::Kind::pass) return;
    effects_.moved = placed(after_, action_.to());
    const std::string type(effects_.moved->type);
    if (!action_.moves_piece()) {
      gain(Topic::quiet, "brings a " + type + " back from the reserve");
      return;
    }
    effects_.from = action_.from();
    if (action_.kind() == Action::Kind::promotion) gain(Topic::promotion, "promotes to a " + type);
    if (before_.board().rivals(side_).contains(action_.to())) add_victim();
    if (before_.must_retreat()) {
      gain(Topic::rescue, "takes your mated king home");
    } else if (before_.must_answer_check()) {
      gain(Topic::rescue, "gets out of check");
    }
  }

  void add_victim() {
    const Placed& victim = effects_.victim.emplace(placed(before_, action_.to()));
    const int prize = before_.prize(action_);
    if (before_.victim(action_)) {
      gain(Topic::capture, "takes a " + std::string(victim.type));
    } else if (prize > 0 && !victim.anchor) {
      gain(Topic::capture, "lands on " + std::string(victim.army) + "'s " +
                               std::string(victim.type) + " for " + counted(prize, "point"));
    }
  }

  void add_ending() {
    if (!after_.over()) return;
    const cube::PerSide<int> places = after_.places();
    const std::vector<Side> rivals = rivals_of(before_, side_);
    const bool beaten = std::ranges::any_of(rivals, [&](Side rival) { return places[rival] == 1; });
    if (after_.standing().ending == cube::Ending::assembly && beaten) {
      cost(Topic::ending, "lets " + named(after_.turn()) + " win by assembly");
    } else if (places[side_] == 1 && !rivals.empty()) {
      gain(Topic::ending, beaten ? "ends the game in a shared first place" : "wins the game");
    }
  }

  void add_goal() {
    const int goal = after_.goal();
    if (goal != cube::no_goal && before_.score(side_) < goal && after_.score(side_) >= goal) {
      gain(Topic::goal, "reaches the goal of " + counted(goal, "point"));
    }
  }

  [[nodiscard]] cube::CellSet own_checkers(const cube::Board& board, Side rival) const {
    return checkers(board, rival) & commanded(board, side_);
  }

  void add_mate_or_check(Side rival) {
    const bool fresh = !is_cornered(before_.board(), rival);
    if (!after_.standing().in_play.contains(rival)) {
      // Its pieces are gone, so only the points tell whose mate it was.
      const int scored = after_.standing().points[side_] - before_.standing().points[side_];
      const bool next = before_.standing().in_play.next_after(side_) == rival;
      if (fresh && next && scored > before_.prize(action_) + after_.income(side_)) {
        gain(Topic::mate, "mates " + named(rival));
      }
      return;
    }
    const cube::CellSet checking = own_checkers(board(), rival);
    if (after_.over() || checking.empty()) return;
    if (fresh && last_checker(board(), rival) == side_ && would_be_mated(after_, rival)) {
      const bool at_once = after_.turn() == rival;
      gain(Topic::mate, "mates " + named(rival) + (at_once ? "" : " unless another side frees it"));
      return;
    }
    if (own_checkers(before_.board(), rival).empty()) {
      gain(Topic::check, "checks " + named(rival) + "'s king");
    }
    if (!effects_.moved) return;
    for (int steps = 0; steps < cube::side_count; steps += board().mechanisms().army_stride()) {
      const Cell king = cube::carried(board().king_cell(rival), steps);
      if (board().attacks(action_.to(), king)) {
        effects_.kings.push_back(placed(after_, king));
        return;
      }
    }
  }

  void add_core() {
    const int change = after_.income(side_) - before_.income(side_);
    const std::string income = counted(std::abs(change), "point") + " a turn";
    if (change > 0) gain(Topic::income, "enters the core for " + income);
    if (change < 0) cost(Topic::income, "leaves the core at a cost of " + income);
  }

  /// The side's targets that are anchored in one position and not in the other.
  static std::vector<Cell> anchors_only_in(const cube::Position& one, const cube::Position& other,
                                           Side side) {
    std::vector<Cell> cells;
    for (int slot = 0; slot < cube::slot_count; ++slot) {
      if (one.anchored(side, slot) && !other.anchored(side, slot)) {
        cells.push_back(cube::target_cell(side, slot));
      }
    }
    return cells;
  }

  void add_own_anchors() {
    const int change = after_.anchors(side_) - before_.anchors(side_);
    if (change == 0) return;
    const auto cells = change > 0 ? anchors_only_in(after_, before_, side_)
                                  : anchors_only_in(before_, after_, side_);
    const std::string place = " anchor on " + cube::cell_name(cells.front());
    const bool one = cells.size() == 1;
    if (change > 0) {
      gain(Topic::income, one ? "makes an" + place : "gains " + counted(change, "anchor"));
    } else {
      cost(Topic::income, one ? "gives up your" + place : "loses " + counted(-change, "anchor"));
    }
  }

  void add_rival_anchors() {
    int broken = 0;
    for (const Side rival : rivals_of(after_, side_)) {
      broken += before_.anchors(rival) - after_.anchors(rival);
      if (!action_.moves_piece()) continue;
      const std::string owner = named(rival) + "'s anchor on ";
      for (const Cell cell : anchors_only_in(before_, after_, rival)) {
        gain(Topic::blockade, "cancels " + owner + cube::cell_name(cell));
      }
      for (const Cell cell : anchors_only_in(after_, before_, rival)) {
        cost(Topic::blockade, "uncovers " + owner + cube::cell_name(cell));
      }
    }
    if (effects_.simple || broken == 0) return;
    const std::string anchors = counted(std::abs(broken), "anchor");
    if (broken > 0) gain(Topic::blockade, "costs your rivals " + anchors);
    if (broken < 0) cost(Topic::blockade, "gives your rivals " + anchors);
  }

  void add_assemblies(Replies replies) {
    const int needed = profile().anchors_to_win;
    if (would_assemble(after_, side_)) gain(Topic::assembly, "threatens to win by assembly");
    for (const Side rival : rivals_of(after_, side_)) {
      if (before_.anchors(rival) >= needed && after_.anchors(rival) < needed) {
        gain(Topic::assembly, "stops " + named(rival) + "'s assembly");
      }
      if (would_assemble(after_, rival)) {
        cost(Topic::mate, "leaves " + named(rival) + " enough anchors to win by assembly");
      }
      if (replies == Replies::ignored || after_.anchors(rival) != needed - 1) continue;
      const bool completes = could_play(after_, rival, [&](Action reply) {
        after_.play(reply);
        const bool threatens = would_assemble(after_, rival);
        after_.undo();
        return threatens;
      });
      if (completes) cost(Topic::assembly, "lets " + named(rival) + " threaten an assembly");
    }
  }

  void add_allowed_mate() {
    for (const Side rival : rivals_of(after_, side_)) {
      const auto mates = [&](Action reply) {
        after_.play(reply);
        const bool mated =
            !after_.standing().in_play.contains(side_) || would_be_mated(after_, side_);
        after_.undo();
        if (!mated || !reply.moves_piece()) return false;
        cost(Topic::mate,
             "allows " + named(rival) + " to mate by " + action_notation(after_, reply));
        return true;
      };
      if (could_play(after_, rival, mates)) return;
    }
  }

  cube::Position before_;
  cube::Position after_;
  Action action_;
  Side side_;
  Effects effects_;
};

}  // namespace

Effects cube_effects(const game::Game& game, std::string_view action, Replies replies) {
  const cube::Position& position = game::cube_position(game);
  return Comparison(position, cube::read_action(position, action).value()).effects(replies);
}

}  // namespace sixfold::analysis
