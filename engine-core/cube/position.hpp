#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "sixfold/base/error.hpp"
#include "sixfold/cube/action.hpp"
#include "sixfold/cube/board.hpp"
#include "sixfold/cube/king_safety.hpp"
#include "sixfold/cube/layout.hpp"
#include "sixfold/cube/standing.hpp"

namespace sixfold::cube {

/// A lawful position of any profile, with the way back to where it was set up. `set_up` makes one.
///
/// Each step (`play`, `eliminate`, `stop`, `skip_to`) needs a game that is not over, runs the
/// laws' "After each action" to their end, and is taken back by one `undo`.
class Position {
 public:
  [[nodiscard]] const Profile& profile() const { return *profile_; }
  [[nodiscard]] const Board& board() const { return board_; }
  [[nodiscard]] const Standing& standing() const { return standing_; }
  [[nodiscard]] int round_limit() const { return round_limit_; }
  [[nodiscard]] Side turn() const { return standing_.turn; }
  [[nodiscard]] bool over() const { return standing_.ending != Ending::none; }

  /// Whether the side to move has a check to answer.
  [[nodiscard]] bool must_answer_check() const { return safety_.checks > 0; }

  /// Whether the side's target for this slot is anchored.
  [[nodiscard]] bool anchored(Side side, int slot) const;
  [[nodiscard]] int anchors(Side side) const;

  /// The piece that a legal action would capture, if any.
  [[nodiscard]] Piece victim(Action action) const {
    return action.moves_piece() && !board_.stacks(action.to()) ? board_.top(action.to()) : Piece();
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

  void lift_round_limit() { round_limit_ = no_round_limit; }

 private:
  friend Result<Position> set_up(SharedProfile profile, const Layout& layout, int round_limit);

  struct Snapshot {
    std::size_t mark;
    Standing standing;
    KingSafety safety;
  };

  Position(SharedProfile profile, const Layout& layout, int round_limit);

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
  int round_limit_;
  Standing standing_;
  KingSafety safety_;  ///< Of the side to move.
  std::vector<Snapshot> history_;
  Board board_;
};

}  // namespace sixfold::cube
