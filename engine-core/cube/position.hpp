#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine-core/base/error.hpp"
#include "engine-core/cube/action.hpp"
#include "engine-core/cube/board.hpp"
#include "engine-core/cube/king_safety.hpp"
#include "engine-core/cube/layout.hpp"
#include "engine-core/cube/scoring.hpp"
#include "engine-core/cube/standing.hpp"

namespace sixfold::cube {

/// A lawful position of any profile, with the way back to where it was set up. `set_up` makes one.
///
/// Each step (`play`, `eliminate`, `stop`, `skip_to`) needs a game that is not over, runs the
/// laws' "After each action" to their end, and is taken back by one `undo`.
class Position {
 public:
  [[nodiscard]] const Profile& profile() const { return *profile_; }
  [[nodiscard]] const SharedProfile& shared_profile() const { return profile_; }
  [[nodiscard]] const Board& board() const { return board_; }
  [[nodiscard]] const Standing& standing() const { return standing_; }
  /// As it was set up.
  [[nodiscard]] const Lineup& lineup() const { return lineup_; }
  [[nodiscard]] int round_limit() const { return lineup_.rounds; }
  [[nodiscard]] int goal() const { return lineup_.goal; }
  [[nodiscard]] const Teams& teams() const { return lineup_.teams; }
  [[nodiscard]] Side turn() const { return standing_.turn; }
  [[nodiscard]] bool over() const { return standing_.ending != Ending::none; }

  /// Whether the side to move has a check to answer.
  [[nodiscard]] bool must_answer_check() const { return safety_.checks > 0; }

  /// Whether the side to move is mated, under laws that then let it stay.
  [[nodiscard]] bool must_retreat() const { return retreats_.has_value(); }

  /// The points of the side's team.
  [[nodiscard]] int score(Side side) const { return standing_.score(side, teams()); }
  [[nodiscard]] PerSide<int> places() const { return standing_.places(teams()); }
  /// What the side would score at the end of its turn: its anchors, or its pieces in the core.
  [[nodiscard]] int income(Side side) const { return income_of(*profile_, lineup_, board_, side); }

  /// Whether the side's target for this slot is anchored.
  [[nodiscard]] bool anchored(Side side, int slot) const;
  [[nodiscard]] int anchors(Side side) const;

  /// The piece that a legal action would capture, if any.
  [[nodiscard]] Piece victim(Action action) const {
    return action.moves_piece() && !board_.stacks(action.to()) ? board_.top(action.to()) : Piece();
  }

  /// What a legal action scores for the rival's piece that it captures or lands on.
  [[nodiscard]] int prize(Action action) const {
    const Piece piece = action.moves_piece() ? board_.top(action.to()) : Piece();
    return piece && !teams().together(piece.side(), turn()) ? profile_->points[piece.type()] : 0;
  }

  /// Equal for positions whose text is equal, on every machine.
  [[nodiscard]] std::uint64_t hash() const { return board_.hash() ^ standing_.hash(); }

  [[nodiscard]] Layout layout() const;
  [[nodiscard]] std::string text() const { return layout_text(layout(), *profile_); }

  /// Replaces the list's content with the legal actions. A finished game has none.
  void list_actions(std::vector<Action>& actions) const;
  [[nodiscard]] std::vector<Action> actions() const;
  /// The size of `actions()`, found much faster.
  [[nodiscard]] int count_actions() const;

  /// The action must be legal.
  void play(Action action);
  /// Takes out a side in play that resigned, ran out of time or left.
  void eliminate(Side side);
  /// Ends the game by agreement.
  void stop();
  /// Lets the sides before `side` pass, lawfully or not, until its turn comes, it is out of play or
  /// the game is over. This is for searches in which only some of the rivals reply.
  void skip_to(Side side);

  /// Takes back the last step. False if there is none.
  bool undo();

  void lift_round_limit() { lineup_.rounds = no_round_limit; }

 private:
  friend Result<Position> set_up(SharedProfile profile, const Layout& layout, const Lineup& lineup);

  struct Snapshot {
    std::size_t mark;
    Standing standing;
    KingSafety safety;
    std::optional<std::uint64_t> retreats;
  };

  Position(SharedProfile profile, const Layout& layout, const Lineup& lineup);

  template <class Visit>
  void for_each_special_action(bool has_moves, Visit visit) const;

  void remember();
  void move_piece(Cell from, Cell to, Action action);
  void knock_back(Piece piece);
  void turn_layer(LayerTurn turn);
  void end_turn();
  void begin_turn();
  bool mated();
  void score_mate();
  void take_out(Side side);

  SharedProfile profile_;
  Lineup lineup_;
  Standing standing_;
  KingSafety safety_;                      ///< Of the side to move.
  std::optional<std::uint64_t> retreats_;  ///< Where its king may go, if it must retreat.
  std::vector<Snapshot> history_;
  Board board_;
};

}  // namespace sixfold::cube
