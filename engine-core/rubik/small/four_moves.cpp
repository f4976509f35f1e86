#include "engine-core/rubik/small/four_moves.hpp"

namespace sixfold::rubik::small {
namespace {

bool belongs(Move move, Phase phase) {
  const bool face = move.last == 0 || move.first == 3;
  const bool half = move.quarters == 2;
  switch (phase) {
    case Phase::first:
      return true;
    case Phase::second:
      return face || half || move.axis == Axis::z;
    case Phase::third:
      return half || (face && move.axis != Axis::z);
    case Phase::last:
      return face;
  }
  std::unreachable();
}

/// A run of moves about one axis. Its effect is how far each of the first three layers has turned
/// against the fourth, in two bits each.
struct Run {
  Axis axis;
  int effect;

  bool operator==(const Run&) const = default;
};

Run extended(Run run, Move move) {
  const int before = run.axis == move.axis ? run.effect : 0;
  const auto turn = [&](int layer) {
    return layer >= move.first && layer <= move.last ? move.quarters : 0;
  };
  int effect = 0;
  for (int layer = 0; layer < 3; ++layer) {
    effect |= (((before >> 2 * layer) + turn(layer) - turn(3)) & 3) << 2 * layer;
  }
  return {move.axis, effect};
}

/// Breadth first, so that each effect is reached by one of its shortest runs.
std::vector<PhaseMoves::Successors> sequels_of(const Moves& moves) {
  std::vector<PhaseMoves::Successors> successor_sets;
  std::vector<Run> runs{{Axis::z, 0}};
  for (std::size_t number = 0; number < runs.size(); ++number) {
    const Run run = runs[number];
    PhaseMoves::Successors& successors = successor_sets.emplace_back();
    for (std::size_t index = 0; index < moves.size(); ++index) {
      const Run next = extended(run, moves[index]);
      const auto place = static_cast<std::size_t>(std::ranges::find(runs, next) - runs.begin());
      const bool fresh = place == runs.size() && next.effect != 0;
      if (fresh) runs.push_back(next);
      if (fresh || next.axis != run.axis) successors.allowed |= std::uint64_t{1} << index;
      successors.after.push_back(place);
    }
  }
  return successor_sets;
}

}  // namespace

FourState four_state(const Cube& cube) {
  FourState state{.wings = edges_of(cube), .corners = corners_of(cube)};
  const Layout layout = Layout::centres();
  for (int slot = 0; slot < orbit_size; ++slot) {
    const int colour = std::to_underlying(cube[layout.sticker(slot)]);
    state.centres[slot] = colour % 3 * 8 + colour / 3 * 4;
  }
  return state;
}

FourState four_state(Move move) {
  return {Layout::centres().of(move), Layout::edges(4).of(move), Layout::corners(4).of(move)};
}

PhaseMoves::PhaseMoves(Phase phase) {
  // The block of layers 0 and 1 is left out: it turns against the other block.
  constexpr std::array<std::pair<int, int>, 5> blocks{{{3, 3}, {0, 0}, {2, 3}, {2, 2}, {1, 1}}};
  const auto next_phase = static_cast<Phase>(std::to_underlying(phase) + 1);
  for (const Axis axis : {Axis::y, Axis::x, Axis::z}) {
    for (const auto& [first, last] : blocks) {
      for (int quarters = 1; quarters < 4; ++quarters) {
        const Move move = block_move(axis, first, last, quarters);
        if (!belongs(move, phase)) continue;
        if (!belongs(move, next_phase)) endings |= std::uint64_t{1} << moves.size();
        moves.push_back(move);
        effects.push_back(four_state(move));
      }
    }
  }
  successor_sets = sequels_of(moves);
}

}  // namespace sixfold::rubik::small
