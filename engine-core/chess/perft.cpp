#include "engine-core/chess/perft.hpp"

#include "engine-core/chess/generator.hpp"
#include "engine-core/chess/pext_sliders.hpp"

namespace sixfold::chess {
namespace {

struct Counter {
  std::uint64_t total = 0;

  void piece_moves(PieceType /*type*/, Square /*from*/, Bitboard targets) {
    total += count(targets);
  }
  void pawn_moves(int /*step*/, Bitboard targets) { total += count(targets); }
  void promotions(int /*step*/, Bitboard targets) { total += 4 * count(targets); }
  void special(Move /*move*/) { ++total; }
};

/// Makes each move that it is handed, and adds up the replies to them.
template <Color us, class Cpu>
struct ReplyCounter {
  const Board& board;
  const Cpu::Sliders& sliders;
  std::uint64_t total = 0;

  [[gnu::always_inline]] void piece_moves(PieceType type, Square from, Bitboard targets) {
    for (const Square to : Squares(targets)) {
      Board next = board;
      next.capture(us, bit(to));
      next.step({us, type}, bit(from), bit(to));
      add(next);
    }
  }
  [[gnu::always_inline]] void pawn_moves(int step, Bitboard targets) {
    for (const Square to : Squares(targets)) {
      Board next = board;
      if (step % 8 != 0) next.capture(us, bit(to));
      next.step({us, pawn}, shift(bit(to), -step), bit(to));
      add(next);
    }
  }
  void promotions(int step, Bitboard targets) {
    for (const Square to : Squares(targets)) {
      for (const PieceType type : {queen, rook, bishop, knight}) {
        special({to - step, to, Move::promotion, type});
      }
    }
  }
  void special(Move move) {
    Board next = board;
    next.play({us, move.kind() == Move::castling ? king : pawn}, move);
    add(next);
  }
  [[gnu::always_inline]] void add(const Board& next) {
    total += Cpu::template one_ply<opponent(us)>(next, sliders);
  }
};

template <Color us, class Sliders, class Sink>
[[gnu::always_inline]] inline std::uint64_t sum(const Board& board, const Sliders& sliders,
                                                Sink sink) {
  generate<us>(board, sliders, sink);
  return sink.total;
}

// The last two plies are nearly all of the work. Each instruction set has its own copy of them.
struct AnyCpu {
  using Sliders = PortableSliders;

  template <Color us>
  [[gnu::noinline]] static std::uint64_t one_ply(const Board& board, const Sliders& sliders) {
    return sum<us>(board, sliders, Counter{});
  }
  template <Color us>
  static std::uint64_t two_plies(const Board& board, const Sliders& sliders) {
    return sum<us>(board, sliders, ReplyCounter<us, AnyCpu>{board, sliders});
  }
};

#ifdef SIXFOLD_BMI2
struct Bmi2Cpu {
  using Sliders = PextSliders;

  template <Color us>
  [[SIXFOLD_BMI2, gnu::noinline]] static std::uint64_t one_ply(const Board& board,
                                                               const Sliders& sliders) {
    return sum<us>(board, sliders, Counter{});
  }
  template <Color us>
  [[SIXFOLD_BMI2]] static std::uint64_t two_plies(const Board& board, const Sliders& sliders) {
    return sum<us>(board, sliders, ReplyCounter<us, Bmi2Cpu>{board, sliders});
  }
};
#endif

template <Color us, class Cpu>
std::uint64_t descend(const Position& position, int depth, const typename Cpu::Sliders& sliders,
                      Instructions instructions) {
  if (depth == 1) return Cpu::template one_ply<us>(position.board(), sliders);
  if (depth == 2) return Cpu::template two_plies<us>(position.board(), sliders);
  std::uint64_t total = 0;
  for (const Move move : legal_moves(position, instructions)) {
    total += descend<opponent(us), Cpu>(position.after(move), depth - 1, sliders, instructions);
  }
  return total;
}

template <class Cpu>
std::uint64_t perft_on(const Position& position, int depth, const typename Cpu::Sliders& sliders,
                       Instructions instructions) {
  return position.turn() == white ? descend<white, Cpu>(position, depth, sliders, instructions)
                                  : descend<black, Cpu>(position, depth, sliders, instructions);
}

}  // namespace

std::uint64_t perft(const Position& position, int depth, Instructions instructions) {
  if (depth <= 0) return 1;
#ifdef SIXFOLD_BMI2
  if (instructions == Instructions::fastest && PextSliders::suit_this_cpu()) {
    return perft_on<Bmi2Cpu>(position, depth, PextSliders::instance(), instructions);
  }
#endif
  return perft_on<AnyCpu>(position, depth, {}, instructions);
}

}  // namespace sixfold::chess
