#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "engine-core/chess/position.hpp"
#include "engine-core/chess/tablebases/inventory.hpp"

namespace sixfold::chess {

/// The Fathom library, loaded at run time and set up for one set of tables. All members are safe on
/// any thread. Probes take no notice of castling rights or the halfmove clock.
class Fathom {
 public:
  struct MoveDistance {
    Move move;
    int dtz;  ///< As `Tablebases::probe_dtz`, with this move as the first ply.
  };

  struct Distances {
    int dtz;
    std::vector<MoveDistance> moves;  ///< Every legal move.
  };

  /// The result lasts as long as the process, and is shared by all who ask for the same tables.
  static Result<const Fathom*> open(const std::string& library, const TableInventory& tables);

  /// Whether this version of the library would take wrong distances from a sound table.
  [[nodiscard]] bool misreads(const TableFile& file) const { return file.wide && !reads_wide_; }

  /// From -2 for a loss to 2 for a win.
  [[nodiscard]] std::optional<int> wdl(const Position& position) const;

  /// The position must have a legal move.
  [[nodiscard]] std::optional<Distances> distances(const Position& position) const;

 private:
  using Set = std::uint64_t;
  using Init = bool (*)(const char* folders);
  using ProbeWdl = unsigned (*)(Set white, Set black, Set kings, Set queens, Set rooks, Set bishops,
                                Set knights, Set pawns, unsigned en_passant, bool white_to_move);
  using ProbeRoot = unsigned (*)(Set white, Set black, Set kings, Set queens, Set rooks,
                                 Set bishops, Set knights, Set pawns, unsigned halfmove_clock,
                                 unsigned en_passant, bool white_to_move, unsigned* results);

  Result<void> start(void* handle);
  [[nodiscard]] unsigned raw_wdl(const Position& position) const;
  [[nodiscard]] bool may_meet_barred(const Board& board, TableKind kind) const;

  std::string library_;
  TableInventory tables_;
  std::vector<TableFile> barred_;  ///< Damaged or misread.
  bool reads_wide_ = false;
  ProbeWdl probe_wdl_ = nullptr;
  ProbeRoot probe_root_ = nullptr;
  mutable std::mutex root_mutex_;
};

}  // namespace sixfold::chess
