#include "engine-core/rubik/five/phase.hpp"

#include <algorithm>
#include <bit>

namespace sixfold::rubik::five {
namespace {

using enum Face;

/// The amounts by which the layers about an axis may turn.
enum class Amounts : std::uint8_t { none, halves, all };

/// By `Axis`: z, y, x.
struct Subgroup {
  std::array<Amounts, 3> faces;
  std::array<Amounts, 3> slices;
};

constexpr auto subgroups = [] {
  using enum Amounts;
  return std::to_array<Subgroup>({{{all, all, all}, {all, all, all}},
                                  {{all, all, all}, {halves, halves, all}},
                                  {{all, all, all}, {halves, halves, halves}},
                                  {{halves, all, all}, {halves, halves, halves}},
                                  {{halves, all, halves}, {halves, none, halves}},
                                  {{all, all, all}, {none, none, none}}});
}();

bool has(const Subgroup& group, Turn turn) {
  const auto allows = [&](const std::array<Amounts, 3>& by_axis) {
    const Amounts amounts = by_axis[std::to_underlying(face_move(size, turn.face, 1).axis)];
    return amounts == Amounts::all || (amounts == Amounts::halves && turn.quarters == 2);
  };
  return (turn.outer > 0 || allows(group.faces)) && (turn.inner == 0 || allows(group.slices));
}

/// Every slice and outer block but the middle layers. Those about an axis are neighbours.
std::vector<Turn> turns_in(const Subgroup& group) {
  std::vector<Turn> turns;
  for (const Face face : {u, d, r, l, f, b}) {
    for (int depth = 0; depth <= wing_depth; ++depth) {
      for (int quarters = 1; quarters < 4; ++quarters) {
        turns.push_back({face, quarters, 0, depth});
        if (depth > 0) turns.push_back({face, quarters, depth, depth});
      }
    }
  }
  std::erase_if(turns, [&](Turn turn) { return !has(group, turn); });
  return turns;
}

Moves moves_of(const std::vector<Turn>& turns) {
  Moves moves;
  for (const auto [face, quarters, outer, inner] : turns) {
    moves.push_back(face_move(size, face, quarters, outer, inner));
  }
  return moves;
}

constexpr CentreOrbit diagonal{wing_depth, wing_depth};
constexpr CentreOrbit cross{wing_depth, middle_depth};

// The weights come from trials on random states.
class PhaseBuilder {
 public:
  PhaseBuilder(int number, Centres centres)
      : with_cross_(centres == Centres::all),
        phase_{.turns = turns_in(subgroups[number])},
        aspects_(moves_of(phase_.turns)) {
    for (int turn = 0; turn < std::ssize(phase_.turns); ++turn) {
      if (has(subgroups[number + 1], phase_.turns[turn])) phase_.keeping.push_back(turn);
    }
  }

  /// Takes the centres of R and L to those two faces.
  Phase stage_first_axis() && {
    phase_.rotations = {Axis::y, Axis::z};
    for (const int orbit : add_centres({u, r, f, d, l, b}, {r, l})) add_term(orbit, 1);
    return std::move(phase_);
  }

  /// Takes the other centres to their axes, and makes the wings' order even.
  Phase stage_other_axes() && {
    const int parity = add(aspects_.wing_parity());
    for (const int orbit : add_centres({u, f, d, b}, {u, d})) add_term(orbit, parity, 1);
    return std::move(phase_);
  }

  /// Parts the wings into strands, and leaves the centres of F and B in need of half turns only.
  Phase orient_edges() && {
    phase_.rotations = {Axis::x, Axis::y};
    for (unsigned flipped = 1; flipped < 1 << edge_count; ++flipped) {
      if (std::popcount(flipped) % 2 == 0) phase_.choices.push_back(flipped);
    }
    add_term(add(aspects_.wing_orientation()), 2);
    const int flips = add(aspects_.flips());
    for (const int orbit : add_centres({f, b}, {f})) add_term(flips, orbit, with_cross_ ? 1 : 2);
    return std::move(phase_);
  }

  /// Pairs four edges between U and D, and makes columns of the centres beside them.
  Phase pair_four_edges() && {
    phase_.rotations = {Axis::z};
    const std::vector<unsigned> sets = all_subsets(edge_count, 4);
    phase_.choices.assign(sets.rbegin(), sets.rend());
    std::vector<int> places;
    for (const Strand strand : strands) {
      const int own = add(aspects_.places(strand));
      for (const int earlier : places) {
        add_term(earlier, own, 1);
        phase_.terms.back().layout.unnamed = true;
      }
      places.push_back(own);
    }
    for (const Face face : {f, r}) {
      add_joint_term(add_centres({face, opposite(face)}, {face}), 8);
    }
    return std::move(phase_);
  }

  /// Pairs the other edges, and solves the centres.
  Phase finish_reduction() && {
    const std::vector<int> tops = add_centres({u, d}, {u});
    add_joint_term(tops, 3);
    // The diagonal centres say all about the columns.
    const int front = add(aspects_.centres(diagonal, {f, b}, {f}));
    add_term(front, add(aspects_.centres(diagonal, {r, l}, {r})), 1);
    for (std::size_t second = 1; second < strands.size(); ++second) {
      for (std::size_t first = 0; first < second; ++first) {
        const int pairing = add(aspects_.pairing(strands[first], strands[second]));
        for (const int orbit : tops) add_term(pairing, orbit, 1);
      }
    }
    return std::move(phase_);
  }

 private:
  int add(Coordinate coordinate) {
    phase_.coordinates.push_back(std::move(coordinate));
    return static_cast<int>(phase_.coordinates.size()) - 1;
  }

  /// A coordinate for each orbit that is to be solved.
  std::vector<int> add_centres(const std::vector<Face>& faces, const std::vector<Face>& colours) {
    std::vector orbits{add(aspects_.centres(diagonal, faces, colours))};
    if (with_cross_) orbits.push_back(add(aspects_.centres(cross, faces, colours)));
    return orbits;
  }

  void add_term(int alone, int weight) { phase_.terms.push_back({alone, alone, {}, weight}); }
  void add_term(int first, int second, int weight) {
    phase_.terms.push_back({first, second, {phase_.coordinates[second].count()}, weight});
  }
  void add_joint_term(const std::vector<int>& orbits, int weight) {
    with_cross_ ? add_term(orbits[0], orbits[1], weight) : add_term(orbits[0], weight);
  }

  bool with_cross_;
  Phase phase_;
  Aspects aspects_;
};

}  // namespace

Phase phase_of(int number, Centres centres) {
  constexpr std::array builders{&PhaseBuilder::stage_first_axis, &PhaseBuilder::stage_other_axes,
                                &PhaseBuilder::orient_edges, &PhaseBuilder::pair_four_edges,
                                &PhaseBuilder::finish_reduction};
  return (PhaseBuilder(number, centres).*builders[number])();
}

}  // namespace sixfold::rubik::five
