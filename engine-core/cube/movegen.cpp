#include "sixfold/cube/movegen.hpp"

#include <algorithm>
#include <bit>

namespace sixfold::cube {
namespace {

/// A sink that counts moves.
class Counter {
 public:
  void add(Action /*move*/) { ++count_; }
  void add_line(Cell /*from*/, int /*heading*/, LineBits places) { count_ += byte_counts[places]; }
  void add_level(Cell /*from*/, int /*z*/, std::uint64_t squares) {
    count_ += std::popcount(squares);
  }
  void add_vicinity(Cell /*from*/, Vicinity steps) { count_ += std::popcount(steps); }

  [[nodiscard]] int count() const { return count_; }

 private:
  static constexpr auto byte_counts = [] {
    std::array<std::uint8_t, 256> counts{};
    for (unsigned bits = 0; bits < counts.size(); ++bits) counts[bits] = std::popcount(bits);
    return counts;
  }();

  int count_ = 0;
};

/// A sink that lists moves.
class Lister {
 public:
  explicit Lister(std::vector<Action>& moves) : moves_(&moves) {}

  void add(Action move) { moves_->push_back(move); }
  void add_line(Cell from, int heading, LineBits places) {
    const int step = cell_at(headings[heading]);
    const Cell origin = from - step * place_on(heading, from);
    for_each_bit(places, [&](int place) { add(Action::move(from, origin + step * place)); });
  }
  void add_level(Cell from, int z, std::uint64_t squares) {
    for_each_bit(squares, [&](int square) { add(Action::move(from, z * level_size + square)); });
  }
  void add_vicinity(Cell from, Vicinity steps) {
    for_each_bit(steps, [&](int i) { add(Action::move(from, from + vicinity_offsets[i])); });
  }

 private:
  std::vector<Action>* moves_;
};

/// A set with empty levels above and below, so that leaps need no test for the board's ends.
class PaddedSet {
 public:
  explicit PaddedSet(const CellSet& set) {
    std::ranges::copy(set.levels, levels_.begin() + Tables::leap_height);
  }

  /// The members among `leaps` from a cell, `rise` levels above it.
  [[nodiscard]] std::uint64_t hit_by(const Tables::Leaps& leaps, Cell from, int rise) const {
    return leaps[Tables::leap_height + rise] & levels_[Tables::leap_height + level_of(from) + rise];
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

  Sink run(const KingSafety& safety) {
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
    const CellSet open = board_.open_to(side_);
    const PaddedSet landings(open);
    const PaddedSet prey(open & board_.rivals(side_));
    pieces.for_each([&](Cell from) {
      const PieceType type = board_.top(from).type();
      if (type == pawn) {
        add_pawn_moves(from, prey);
      } else if (type == knight) {
        add_knight_moves(from, landings);
      } else {
        if (type != bishop) add_slides<0, rook_heading_count>(from);
        if (type != rook) add_slides<rook_heading_count, heading_count>(from);
      }
    });
  }

  template <int First, int End>
  void add_slides(Cell from) {
#pragma GCC unroll 10
    for (int heading = First; heading < End; ++heading) {
      sink_.add_line(from, heading, board_.slide(side_, from, heading));
    }
  }

  void add_knight_moves(Cell from, const PaddedSet& landings) {
    const auto& leaps = tables_.leaps(Piece(side_, knight), from);
    for (int rise = -Tables::leap_height; rise <= Tables::leap_height; ++rise) {
      sink_.add_level(from, level_of(from) + rise, landings.hit_by(leaps, from, rise));
    }
  }

  void add_pawn_moves(Cell from, const PaddedSet& prey) {
    const int advance = tables_.advance(side_, from);
    if (advance == edge - 1) return;
    const bool promoting = advance == edge - 2 && board_.mechanisms().has_promotion();
    const int step = pawn_steps[side_];
    if (pawn_may_step_to(board_, from + step)) add(from, from + step, promoting);
    if (advance == 0 && !board_.top(from + step) && pawn_may_step_to(board_, from + 2 * step)) {
      add(from, from + 2 * step, false);
    }
    const auto& leaps = tables_.leaps(Piece(side_, pawn), from);
    for (int rise = -1; rise <= 1; ++rise) {
      for_each_bit(prey.hit_by(leaps, from, rise), [&](int square) {
        add(from, (level_of(from) + rise) * level_size + square, promoting);
      });
    }
  }

  void add_moves_along_pin(Cell from, Cell king_cell) {
    const int step = vicinity_offsets[tables_.towards(king_cell, from)];
    for (Cell to = king_cell + step;; to += step) {
      if (to == from) continue;
      add_if_possible(from, to);
      if (board_.top(to)) return;  // The pinning piece.
    }
  }

  /// The captures of a lone checker, and the moves into its path.
  void add_evasions(const CellSet& pieces, Cell checker, Cell king_cell) {
    const int step = slides(board_.top(checker).type())
                         ? vicinity_offsets[tables_.towards(checker, king_cell)]
                         : king_cell - checker;
    pieces.for_each([&](Cell from) {
      for (Cell to = checker; to != king_cell; to += step) add_if_possible(from, to);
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
  const auto first = static_cast<std::ptrdiff_t>(moves.size());
  Generator(board, side, Lister(moves)).run(unguarded(board, side));
  const LinkedMoveJudge judge(board, side);
  const auto forbidden = [&](Action move) { return !judge.allows(move); };
  moves.erase(std::remove_if(moves.begin() + first, moves.end(), forbidden), moves.end());
}

int count_moves(const Board& board, Side side, const KingSafety& safety) {
  if (!board.mechanisms().linked_armies)
    return Generator(board, side, Counter()).run(safety).count();
  std::vector<Action> moves;
  append_moves(board, side, safety, moves);
  return static_cast<int>(moves.size());
}

bool can_move(const Board& board, Cell from, Cell to) {
  const Piece piece = board.top(from);
  if (board.attacks(from, to)) {
    const Mechanisms& mechanisms = board.mechanisms();
    const Piece target = board.top(to);
    const bool prey = target &&
                      mechanisms.commander(target.side()) != mechanisms.commander(piece.side()) &&
                      !(target.type() == king && mechanisms.has_check());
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
