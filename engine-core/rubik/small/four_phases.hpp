#pragma once

#include "engine-core/rubik/small/pairing.hpp"

// The three phases that reduce a 4x4 to a 3x3, after the method of Tsai and Chen Shuang. Both
// parities are goals of the reduction, so a solution has no parity stage.
//
// Each has a `Node` with a lower bound `depth` on the
// moves that it needs. `expand` calls `visit(move, node)` for those of the `allowed` moves after
// which fewer than `left` may do, and `accepts` judges a node of depth 0.
namespace sixfold::rubik::small {

/// Brings the centres of the F and B colours to the F and B faces.
class FirstPhase {
 public:
  struct Node {
    unsigned slots;  ///< A bit for each slot that has one of those centres.
    int depth;
  };

  FirstPhase();
  bool prepare(TableSource& source);
  [[nodiscard]] Node start(const FourState& state) const;
  static bool accepts(const Node& /*node*/) { return true; }

  template <class Visit>
  void expand(const Node& node, std::uint64_t allowed, int left, Visit visit) const {
    for (; allowed != 0; allowed &= allowed - 1) {
      const int move = std::countr_zero(allowed);
      const unsigned slots = after(node.slots, move);
      const int depth = depths_.depth(index(slots));
      if (depth < left) visit(move, Node{slots, depth});
    }
  }

  PhaseMoves moves{Phase::first};

 private:
  /// Eight bits are set, so the last follows from the others.
  static constexpr int entries = 1 << (orbit_size - 1);
  static int index(unsigned slots) { return static_cast<int>(slots % entries); }

  [[nodiscard]] unsigned after(unsigned slots, int move) const {
    const auto& images = images_[move];
    return images[0][slots & 255] | images[1][slots >> 8 & 255] | images[2][slots >> 16];
  }

  /// For each move, what becomes of each byte of the slots.
  std::vector<std::array<std::array<unsigned, 256>, 3>> images_;
  PruningTable<4> depths_;
};

/// The centres of the four sides by those of F and B and a parity, with the exact depth of each.
struct CentreTable {
  struct Node {
    int sides;
    int ends;
    int depth;
  };

  CentreTable(const PhaseMoves& moves, Coordinate<FourState>::Key sides_key,
              Coordinate<FourState>::Key ends_key);

  [[nodiscard]] int index(int side, int end) const { return side * width + end; }
  [[nodiscard]] Node at(int side, int end) const {
    return {side, end, depths.depth(index(side, end))};
  }
  [[nodiscard]] Node of(const FourState& state) const {
    return at(sides.of(state), ends.of(state));
  }
  [[nodiscard]] Node after(const Node& node, int move) const {
    return at(sides.moved(node.sides)[move], ends.moved(node.ends)[move]);
  }
  bool prepare(TableSource& source, std::string_view name, std::vector<int> goals);

  Coordinate<FourState> sides;
  Coordinate<FourState> ends;
  int width;
  PruningTable<4> depths;
};

/// Solves the centres and pairs the wings, leaving corners and edges of the same parity.
class ThirdPhase {
 public:
  struct Node {
    CentreTable::Node centres;
    Pairing pairing;
    int pairing_depth;
    int depth;
  };

  ThirdPhase();
  bool prepare(TableSource& source);
  [[nodiscard]] Node start(const FourState& state) const;
  static bool accepts(const Node& /*node*/) { return true; }
  /// Whether this phase's moves can solve the centres of F and B.
  [[nodiscard]] bool can_solve_ends(const FourState& state) const {
    return centres_.ends.reaches(state);
  }

  template <class Visit>
  void expand(const Node& node, std::uint64_t allowed, int left, Visit visit) const {
    // The children's entries are all asked for before any is read.
    std::array<Node, most_moves> children;
    std::array<int, most_moves> indices;
    std::uint64_t survivors = 0;
    for (; allowed != 0; allowed &= allowed - 1) {
      const int move = std::countr_zero(allowed);
      Node& child = children[move];
      child.centres = centres_.after(node.centres, move);
      if (child.centres.depth >= left) continue;
      child.pairing = pairings_.after(node.pairing, move);
      indices[move] = pairings_.index(child.pairing);
      pairings_.prefetch(indices[move]);
      survivors |= std::uint64_t{1} << move;
    }
    for (; survivors != 0; survivors &= survivors - 1) {
      const int move = std::countr_zero(survivors);
      Node& child = children[move];
      child.pairing_depth = pairings_.depth_beside(indices[move], node.pairing_depth);
      child.depth = std::max(child.pairing_depth, child.centres.depth);
      if (child.depth < left) visit(move, child);
    }
  }

  PhaseMoves moves{Phase::third};

 private:
  static constexpr int most_moves = 23;

  CentreTable centres_;
  PairingTable pairings_{moves};
  FourState quarter_rotation_ = four_state(block_move(Axis::z, 0, 3, 1));
};

/// Brings each pair of centre colours to an axis, makes the wings' order even, and leaves centres
/// and wings as the third phase can solve them.
class SecondPhase {
 public:
  struct Node : CentreTable::Node {
    Orbit wings;
  };

  SecondPhase();
  bool prepare(TableSource& source, const ThirdPhase& third);
  [[nodiscard]] Node start(const FourState& state) const {
    return {centres_.of(state), state.wings};
  }
  /// No table is small enough to steer the wings, and about one node in 1,320 passes.
  static bool accepts(const Node& node) { return can_be_paired(node.wings); }

  template <class Visit>
  void expand(const Node& node, std::uint64_t allowed, int left, Visit visit) const {
    for (; allowed != 0; allowed &= allowed - 1) {
      const int move = std::countr_zero(allowed);
      const CentreTable::Node next = centres_.after(node, move);
      if (next.depth < left) visit(move, Node{next, then(node.wings, moves.effects[move].wings)});
    }
  }

  PhaseMoves moves{Phase::second};

 private:
  CentreTable centres_;
};

struct FourTables {
  static constexpr int table_count = 4;

  bool prepare(TableSource& source) {
    return first.prepare(source) && second.prepare(source, third) && third.prepare(source);
  }

  FirstPhase first;
  SecondPhase second;
  ThirdPhase third;
};

}  // namespace sixfold::rubik::small
