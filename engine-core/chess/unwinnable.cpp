// Visits every position that legal moves can lead to, and stops at those where the material or a
// blockade rules out a mate. The plan is that of Miguel Ambrona's "A Practical Algorithm for Chess
// Unwinnability" (FUN 2022).
#include "engine-core/chess/unwinnable.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <ranges>
#include <vector>

#include "engine-core/chess/blockade.hpp"
#include "engine-core/chess/history.hpp"
#include "engine-core/chess/moves.hpp"

namespace sixfold::chess {
namespace {

/// What a test for a blockade takes from the budget: it lasts as long as trying so many moves.
constexpr int blockade_cost = 8;

/// A line in which both sides have had a choice for so long is not a forced one.
constexpr int free_plies = 8;

/// A queen or rook with so many empty squares to go to is not shut in.
constexpr int open_line_squares = 5;

/// The seventy-five-move rule is followed only if it is this near.
constexpr int near_draw_plies = 4;

/// A set of positions, compared in full so that no clash of hashes can hide one.
class Visited {
 public:
  /// Gives the position's index, or nothing if it was there already.
  std::optional<std::uint32_t> add(const Position& position) {
    if (2 * positions_.size() >= slots_.size()) grow();
    std::uint32_t& slot = find(position);
    if (slot != vacant) return std::nullopt;
    slot = static_cast<std::uint32_t>(positions_.size());
    positions_.push_back(position);
    return slot;
  }

  const Position& operator[](std::uint32_t index) const { return positions_[index]; }

 private:
  static constexpr std::uint32_t vacant = UINT32_MAX;

  std::uint32_t& find(const Position& position) {
    for (std::uint64_t at = position.hash();; ++at) {
      std::uint32_t& slot = slots_[at & (slots_.size() - 1)];
      if (slot == vacant) return slot;
      const Position& held = positions_[slot];
      if (held.board() == position.board() && held.turn() == position.turn()) return slot;
    }
  }

  void grow() {
    slots_.assign(4 * slots_.size(), vacant);
    for (std::uint32_t i = 0; i < positions_.size(); ++i) find(positions_[i]) = i;
  }

  std::vector<Position> positions_;
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(256, vacant);
};

/// Whether the winner has a queen or rook at large, or the board is all but free of pawns. If such
/// play lasts, it leads to more positions than any budget covers.
bool is_open(const Position& position, Color winner) {
  const Board& board = position.board();
  for (const Square from : Squares(board.sides[winner] & board.straight)) {
    const Bitboard targets = attacks({winner, board.type_at(from)}, from, board.occupied());
    if (count(targets & ~board.occupied()) >= open_line_squares) return true;
  }
  return !several(board.pawns);
}

class Search {
 public:
  Search(Color winner, int budget) : winner_(winner), budget_(budget) {}

  bool rules_out_mate(const Position& root) {
    if (seventy_five_move_plies - root.halfmove_clock() <= near_draw_plies) {
      if (!follow_to_draw(root)) return false;
    } else {
      enter(root, true, 0);
    }
    while (!waiting_.empty()) {
      const Node node = waiting_.back();
      waiting_.pop_back();
      if (!expand(node)) return false;
    }
    return true;
  }

 private:
  struct Node {
    std::uint32_t index;
    int open_plies;  ///< How long the line to it has been open.
  };

  [[nodiscard]] bool is_won(const Position& position, const MoveList& moves) const {
    return moves.empty() && position.turn() != winner_ && position.in_check();
  }

  /// Tries every line up to the draw by the seventy-five-move rule, and leaves those that escape it
  /// waiting. `Visited` cannot help here, as it ignores the halfmove clock.
  bool follow_to_draw(const Position& position) {
    const MoveList moves = legal_moves(position);
    if (is_won(position, moves) || --budget_ < 0) return false;
    if (position.halfmove_clock() >= seventy_five_move_plies) return true;
    return std::ranges::all_of(moves, [&](Move move) {
      const Position next = position.after(move);
      if (next.halfmove_clock() > 0) return follow_to_draw(next);
      enter(next, true, 0);
      return true;
    });
  }

  void enter(const Position& position, bool may_be_blockade, int open_plies) {
    --budget_;
    if (!position.has_mating_material(winner_)) return;
    const auto index = visited_.add(position);
    if (!index) return;
    if (may_be_blockade) {
      budget_ -= blockade_cost;
      if (blockade_prevents_mate(position, winner_)) return;
    }
    waiting_.push_back({*index, open_plies});
  }

  /// False if the winner has mated, or the search gives up.
  bool expand(Node node) {
    const Position position = visited_[node.index];
    const MoveList moves = legal_moves(position);
    if (is_won(position, moves) || budget_ < 0 || node.open_plies > free_plies) return false;

    const bool in_check = position.in_check();
    int open_plies = 0;
    if (is_open(position, winner_)) open_plies = node.open_plies + (moves.size() > 1 ? 1 : 0);
    // Only a move that cannot be taken back can narrow the reach of the pieces.
    const bool all_final = in_check || position.board().rights != 0;
    // The last to enter is the first to be followed. Pawn moves and captures open a position
    // soonest, and of promotions the generator lists the queen first.
    for (const bool progress : {false, true}) {
      for (const Move move : std::views::reverse(moves)) {
        const bool resets =
            contains(position.board().pawns, move.from()) || position.is_capture(move);
        if (resets == progress) enter(position.after(move), all_final || progress, open_plies);
      }
    }
    return true;
  }

  Color winner_;
  int budget_;
  Visited visited_;
  std::vector<Node> waiting_;
};

}  // namespace

bool is_unwinnable(const Position& position, Color winner, int budget) {
  return Search(winner, budget).rules_out_mate(position);
}

}  // namespace sixfold::chess
