#pragma once

#include <string>
#include <vector>

#include "engine-core/game/outcome.hpp"

// What a client needs to draw a game without knowing its laws. A cell is `file + 8 * rank` in
// chess and `x + 8y + 64z` in cube chess. A piece type is one of the letters P N B R Q K.
namespace sixfold::game {

struct PieceView {
  int cell = 0;
  Side side = 0;  ///< The army it belongs to, which gives its colour.
  char type = 'P';
  int height = 0;  ///< Its place in a stack, from 0 at the bottom.
};

struct TargetView {
  int cell = 0;
  Side side = 0;
  char type = 'P';
  bool anchored = false;
};

struct StackView {
  int cell = 0;
  std::string label;  ///< "contested", "royal pair", "pair" or "fusion".
};

/// One seat's standing.
struct SideView {
  Side side = 0;
  std::string name;          ///< Such as "White" or "East".
  std::vector<Side> armies;  ///< The armies that it commands.
  bool in_play = true;
  int points = 0;  ///< Those of its whole team. In chess, the material on the board.
  int anchors = 0;
  int layer_turns = 0;
  std::string reserve;  ///< A letter per piece.
  Side team = 0;        ///< The first side of its team; 0 in a game without teams.
  int place = 0;        ///< If the game ended now. Cube chess only.
  int income = 0;       ///< What its own pieces score after each of its turns, as they stand.
};

struct View {
  int round = 1;  ///< In chess, the move number.
  std::vector<SideView> sides;
  std::vector<PieceView> pieces;
  std::vector<int> checks;  ///< The cells of kings that stand in check.
  std::vector<int> core;    ///< The core's cells, where the laws make anything of them.
  std::vector<TargetView> targets;
  std::vector<StackView> stacks;
  int goal = 0;             ///< The points that end the game with their round; 0 for none.
  bool last_round = false;  ///< The game ends with this round, by its goal or its limit.
  Side mated_by = 0;        ///< Who has mated the side to move, whose king must now retreat.
};

struct Arrow {
  int from = 0;  ///< -1 for a piece that comes from the reserve.
  int to = 0;
};

enum class ActionKind { move, restore, layer_turn, pass };

/// An action, taken apart for a pointer to enter it or a board to show it.
struct ActionView {
  std::string action;  ///< In machine form.
  ActionKind kind = ActionKind::move;
  /// Each drag that makes this action: three in Hodge, and for castling the king on to its rook
  /// as well as to its new square, where that is no ordinary king move. None for turns and passes.
  std::vector<Arrow> arrows;
  char piece = 0;  ///< The type promoted to or restored, else 0.
  bool capture = false;
};

}  // namespace sixfold::game
