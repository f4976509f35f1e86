#pragma once

#include "engine-core/rubik/small/four_moves.hpp"
#include "engine-core/rubik/small/pruning_table.hpp"

namespace sixfold::rubik::small {

/// For the wing in each edge's even slot, the edge whose odd slot holds its partner. The moves of
/// the third phase keep a wing among the even slots or among the odd ones.
using Pairing = std::array<std::uint8_t, edge_count>;

/// Each even slot must hold a wing of a different edge.
Pairing pairing_of(const Orbit& wings);

/// Whether the third phase can pair the wings, given that their order is even.
bool can_be_paired(const Orbit& wings);

/// How many moves of the third phase pair all wings. The 12!/2 pairings share 31 million entries,
/// by the 8 symmetries that keep the z axis and the even slots.
class PairingTable {
 public:
  explicit PairingTable(const PhaseMoves& moves);
  bool prepare(TableSource& source);

  [[nodiscard]] Pairing after(const Pairing& pairing, int move) const {
    return moves_[move].of(pairing);
  }
  [[nodiscard]] int depth(const Pairing& pairing) const;
  [[nodiscard]] int depth_beside(int index, int known) const {
    return depths_.depth_beside(index, known);
  }
  void prefetch(int index) const { depths_.prefetch(index); }

  [[nodiscard]] int index(const Pairing& pairing) const {
    const SymmetryClasses::Member row = rows_[head_key(pairing)];
    return row.number * width + column(symmetries_[row.symmetry].of(pairing));
  }

 private:
  /// What a move or a symmetry does to a pairing.
  struct Shuffle {
    explicit Shuffle(const Orbit& wings);

    [[nodiscard]] Pairing of(const Pairing& pairing) const {
      Pairing result;
      for (int edge = 0; edge < edge_count; ++edge) result[edge] = odd_to[pairing[even_from[edge]]];
      return result;
    }

    Pairing even_from{};
    Pairing odd_to{};
  };

  /// The edges along z, which the symmetries keep among themselves, choose the row.
  static constexpr std::array head{0, 2, 4, 6};
  /// These choose the column. The last two edges follow, since a pairing is even.
  static constexpr std::array tail{1, 3, 5, 7, 8, 9};
  static constexpr int width = orders_of_eight / 2;

  static int head_key(const Pairing& pairing) {
    int key = 0;
    for (const int edge : head) key = key * edge_count + pairing[edge];
    return key;
  }

  static int column(const Pairing& pairing) {
    Ranker ranker;
    for (const int edge : head) ranker.next(pairing[edge]);
    int rank = 0;
    int choices = 8;
    for (const int edge : tail) rank = rank * choices-- + ranker.next(pairing[edge]);
    return rank;
  }

  /// Nothing if the key names an edge twice.
  static std::optional<Pairing> pairing_at(int key, int column);

  std::vector<Shuffle> moves_;
  std::vector<Shuffle> symmetries_;
  SymmetryClasses rows_;
  PruningTable<2> depths_;
};

}  // namespace sixfold::rubik::small
