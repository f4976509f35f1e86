#include "engine-core/cube/movegen.hpp"

#include "engine-core/cube/move_sinks.hpp"

namespace sixfold::cube {
namespace {

using namespace sinks;

/// A set with empty levels above and below, so that leaps need no test for the board's ends.
class PaddedSet {
 public:
  /// `level` gives the squares of each level of the board.
  template <class Level>
  explicit PaddedSet(Level level) {
    for (int z = 0; z < edge; ++z) levels_[Tables::leap_height + z] = level(z);
  }

  /// The members among the leaps from a cell.
  [[nodiscard]] Leaps hit_by(Leaps leaps, Cell from) const {
    for (std::size_t i = 0; i < leaps.size(); ++i) leaps[i] &= levels_[level_of(from) + i];
    return leaps;
  }

 private:
  std::array<std::uint64_t, edge + 2 * Tables::leap_height> levels_{};
};

bool pawn_may_step_to(const Board& board, Cell to) { return !board.top(to) || board.stacks(to); }

/// Hands a side's legal moves to a sink. No move is tried out: pinned pieces keep to their line,
/// and in check only the cells that end it are looked at.
template <class Sink>
class Generator {
 public:
  Generator(const Board& board, Side side, Sink sink)
      : board_(board), tables_(board.tables()), side_(side), sink_(sink) {}

  [[gnu::flatten]] Sink run(const KingSafety& safety) {
    const Cell king_cell = board_.king_cell(side_);
    sink_.add_vicinity(king_cell, safety.king_steps);
    const CellSet free = board_.army(side_) & ~(safety.pinned | board_.all(king));
    if (safety.checks == 0) {
      add_free_moves(free);
      if (!safety.pinned.empty()) {
        safety.pinned.for_each([&](Cell from) { add_moves_along_pin(from, king_cell); });
      }
    } else if (safety.checks == 1) {
      add_evasions(free, safety.checker, king_cell);
    }
    return sink_;
  }

 private:
  void add_free_moves(const CellSet& pieces) {
    const PaddedSet open([&](int z) { return board_.open_to(side_, z); });
    const PaddedSet prey([&](int z) {
      return board_.open_to(side_, z) & board_.occupied().levels[z] &
             ~board_.friends(side_).levels[z];
    });
    (pieces & board_.all(pawn)).for_each([&](Cell from) { add_pawn_moves(from, prey); });
    (pieces & ~board_.all(pawn)).for_each([&](Cell from) {
      const Piece piece = board_.top(from);
      if (piece.type() == knight) {
        sink_.add_knight_leaps(from, open.hit_by(tables_.leaps(piece, from), from));
        return;
      }
      if (piece.type() != bishop) add_slides<0, rook_heading_count>(from);
      if (piece.type() != rook) add_slides<rook_heading_count, heading_count>(from);
    });
  }

  template <int First, int End>
  void add_slides(Cell from) {
#pragma GCC unroll 10
    for (int heading = First; heading < End; ++heading) {
      sink_.add_line(from, heading, board_.slide(side_, from, heading));
    }
  }

  void add_pawn_moves(Cell from, const PaddedSet& prey) {
    const int advance = tables_.advance(side_, from);
    const Cell ahead = from + pawn_steps[side_];
    const bool promoting = advance == edge - 2 && board_.mechanisms().has_promotion();
    if (advance < edge - 1 && pawn_may_step_to(board_, ahead)) add(from, ahead, promoting);
    if (advance == 0 && !board_.top(ahead)) {
      const Cell beyond = ahead + pawn_steps[side_];
      sink_.add_if(pawn_may_step_to(board_, beyond), Action::move(from, beyond));
    }
    const Leaps captures = prey.hit_by(tables_.leaps(Piece(side_, pawn), from), from);
    // A pawn changes its level by one at most, and seldom has anything to take.
    if ((captures[1] | captures[2] | captures[3]) == 0) return;
    for_each_leap(from, captures, [&](Cell to) { add(from, to, promoting); });
  }

  void add_moves_along_pin(Cell from, Cell king_cell) {
    const int step = tables_.step_towards(king_cell, from);
    for (Cell to = king_cell + step;; to += step) {
      if (to == from) continue;
      add_if_possible(from, to);
      if (board_.top(to)) return;  // The pinning piece.
    }
  }

  /// The captures of a lone checker, and the moves into its path.
  void add_evasions(const CellSet& pieces, Cell checker, Cell king_cell) {
    const int step = slides(board_.top(checker).type()) ? tables_.step_towards(checker, king_cell)
                                                        : king_cell - checker;
    pieces.for_each([&](Cell from) {
      const bool is_pawn = board_.top(from).type() == pawn;
      for (Cell to = checker; to != king_cell; to += step) {
        const bool ahead = to == from + pawn_steps[side_] || to == from + 2 * pawn_steps[side_];
        if (board_.aims_at(from, to) || (is_pawn && ahead)) add_if_possible(from, to);
      }
    });
  }

  void add_if_possible(Cell from, Cell to) {
    if (can_move(board_, from, to)) add(from, to, promotes(board_, from, to));
  }

  void add(Cell from, Cell to, bool promoting) {
    if (!promoting) {
      sink_.add(Action::move(from, to));
      return;
    }
    for (const PieceType type : promotion_types) sink_.add(Action::promotion(from, to, type));
  }

  const Board& board_;
  const Tables& tables_;
  Side side_;
  Sink sink_;
};

}  // namespace

void append_moves(const Board& board, Side side, const KingSafety& safety,
                  std::vector<Action>& moves) {
  if (!board.mechanisms().linked_armies) {
    Generator(board, side, Lister(moves)).run(safety);
    return;
  }
  const LinkedMoveJudge judge(board, side);
  Generator(board, side, Linked(judge, Lister(moves))).run(unguarded(board, side));
}

int count_moves(const Board& board, Side side, const KingSafety& safety) {
  if (!board.mechanisms().linked_armies) {
    return Generator(board, side, Counter()).run(safety).count();
  }
  const LinkedMoveJudge judge(board, side);
  Generator generator(board, side, Linked(judge, Counter()));
  return generator.run(unguarded(board, side)).sink().count();
}

bool can_move(const Board& board, Cell from, Cell to) {
  const Piece piece = board.top(from);
  if (board.attacks(from, to)) {
    const Piece target = board.top(to);
    const bool prey = target && !board.friends(piece.side()).contains(to) &&
                      (target.type() != king || !board.mechanisms().has_check());
    return prey || (piece.type() != pawn && (!target || board.stacks(to)));
  }
  if (piece.type() != pawn) return false;
  const int step = pawn_steps[piece.side()];
  const int advance = board.tables().advance(piece.side(), from);
  const bool single = to == from + step && advance < edge - 1;
  const bool twice = to == from + 2 * step && advance == 0 && !board.top(from + step);
  return (single || twice) && pawn_may_step_to(board, to);
}

bool promotes(const Board& board, Cell from, Cell to) {
  const Piece piece = board.top(from);
  return piece.type() == pawn && board.mechanisms().has_promotion() &&
         board.tables().advance(piece.side(), to) == edge - 1;
}

}  // namespace sixfold::cube
