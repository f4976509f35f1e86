#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine-core/cube/cell_set.hpp"
#include "engine-core/cube/profile.hpp"
#include "engine-core/cube/tables.hpp"

namespace sixfold::cube {

/// The pieces, on their cells and in reserve. It keeps a journal of its changes, so that whatever
/// an action did, down to clearing away a mated army, is undone in one way.
///
/// The top pieces are held three times over: by cell, as 512-bit sets, and by line. A line is eight
/// bytes: byte 0 has a bit for each occupied place, and byte n for each place where side n may
/// land. Places off the board are occupied and closed to all. So a slider's moves along a line take
/// one look-up.
class Board {
 public:
  explicit Board(Mechanisms mechanisms, Teams teams = {});

  [[nodiscard]] const Mechanisms& mechanisms() const { return mechanisms_; }
  /// Linked armies count as a team.
  [[nodiscard]] const Teams& teams() const { return teams_; }
  [[nodiscard]] const Tables& tables() const { return *tables_; }

  /// The cell's only or topmost piece.
  [[nodiscard]] Piece top(Cell cell) const { return tops_[cell]; }
  /// The pieces beneath the top, from the bottom up.
  [[nodiscard]] std::span<const Piece> buried(Cell cell) const {
    return in_core(cell) ? buried_[core_index(cell)] : std::span<const Piece>();
  }
  /// Whether the piece is anywhere in the cell's stack.
  [[nodiscard]] bool holds(Cell cell, Piece piece) const;
  [[nodiscard]] int reserve(Piece piece) const { return reserves_[piece.code()]; }

  /// Sets of top pieces.
  [[nodiscard]] const CellSet& occupied() const { return occupied_; }
  [[nodiscard]] const CellSet& army(Side side) const { return armies_[side]; }
  [[nodiscard]] const CellSet& all(PieceType type) const { return types_[type]; }
  /// An army with its allies.
  [[nodiscard]] const CellSet& friends(Side side) const { return friends_[teams_.of(side)]; }
  [[nodiscard]] CellSet rivals(Side side) const { return occupied_ & ~friends(side); }
  /// The squares of a level where the side's pieces may land, given a way there.
  [[nodiscard]] std::uint64_t open_to(Side side, int z) const {
    const std::uint64_t own = friends(side).levels[z];
    return mechanisms_.convergence ? ~own | core_cells.levels[z] : ~(own | types_[king].levels[z]);
  }

  /// `no_cell` if the side has no king, or it is buried or in reserve.
  [[nodiscard]] Cell king_cell(Side side) const { return kings_[side]; }

  /// Whether a piece that arrives lands on top of what is there, and captures nothing.
  [[nodiscard]] bool stacks(Cell cell) const { return mechanisms_.convergence && in_core(cell); }

  /// Where a slider of `side` on `from` may land along one heading.
  [[nodiscard]] LineBits slide(Side side, Cell from, int heading) const {
    const auto* line = line_bytes(from, heading);
    return tables_->slide(place_on(heading, from), line[0]) & line[side];
  }

  /// What a slider on `from` attacks or defends along one heading.
  [[nodiscard]] LineBits sweep(Cell from, int heading) const {
    return tables_->slide(place_on(heading, from), line_bytes(from, heading)[0]) &
           ~tables_->walls(tables_->line(from, heading));
  }

  /// The occupied places between two cells of a line.
  [[nodiscard]] LineBits blockers(Cell from, Cell to, int heading) const {
    return line_bytes(from, heading)[0] & tables_->between(from, to, heading);
  }
  [[nodiscard]] bool clear_between(Cell from, Cell to) const {
    return blockers(from, to, tables_->heading(from, to)) == 0;
  }

  /// Whether the piece on `from` would attack `to` if nothing stood between them.
  [[nodiscard]] bool aims_at(Cell from, Cell to) const {
    return (tables_->reach(tops_[from], from, to) & vicinity_centre) != 0;
  }
  [[nodiscard]] bool attacks(Cell from, Cell to) const {
    return aims_at(from, to) && (!slides(tops_[from].type()) || clear_between(from, to));
  }
  /// The pieces of every side that attack the cell.
  [[nodiscard]] CellSet attackers(Cell cell) const;

  /// Of the pieces on the board and in reserve. It is kept up to date with each change.
  [[nodiscard]] std::uint64_t hash() const { return hash_; }

  /// The cell must be empty, unless it `stacks`.
  void put(Cell cell, Piece piece);
  /// Removes the top piece, of which there must be one.
  Piece take(Cell cell);
  void put_in_reserve(Piece piece);
  void take_from_reserve(Piece piece);

  /// A point in the journal, to `rewind` to.
  [[nodiscard]] std::size_t mark() const { return journal_.size(); }
  void rewind(std::size_t mark);

 private:
  struct Change {
    std::int16_t cell;  ///< `no_cell` for the reserve.
    Piece piece;
    bool added;
  };

  [[nodiscard]] const std::uint8_t* line_bytes(Cell cell, int heading) const {
    return reinterpret_cast<const std::uint8_t*>(&lines_[tables_->line(cell, heading)]);
  }

  void record(Cell cell, Piece piece, bool added);
  void add(Cell cell, Piece piece);
  void remove(Cell cell, Piece piece);
  void add_to_pile(Cell cell, Piece piece);
  void remove_from_pile(Cell cell, Piece piece);
  void flip_top(Cell cell, Piece piece, std::uint64_t hash_change);

  Mechanisms mechanisms_;
  const Tables* tables_ = &Tables::get();
  std::uint64_t hash_ = 0;
  CellSet occupied_;
  PerSide<CellSet> armies_;
  PerSide<CellSet> friends_;  ///< By team.
  Teams teams_;
  std::array<CellSet, piece_type_count> types_{};
  PerSide<Cell> kings_;
  std::array<Piece, cell_count> tops_{};
  std::array<std::uint8_t, Piece::code_count> reserves_{};
  /// For each piece, a line with bit 0 set in the bytes that its presence flips.
  std::array<std::uint64_t, Piece::code_count> footprints_{};
  std::array<std::uint64_t, line_count> lines_{};
  std::array<std::vector<Piece>, core_size> buried_;
  std::vector<Change> journal_;
};

}  // namespace sixfold::cube
