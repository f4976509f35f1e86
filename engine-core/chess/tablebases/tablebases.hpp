#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine-core/chess/history.hpp"
#include "engine-core/chess/tablebases/inventory.hpp"

namespace sixfold::chess {

class Fathom;

/// The result with best play, for the side to move. The fifty-move rule makes a draw of a cursed
/// win and of a blessed loss.
enum class Wdl : std::int8_t { loss = -2, blessed_loss, draw, cursed_win, win };

/// Such as "cursed-win".
std::string_view name(Wdl wdl);

struct RootMoves {
  Wdl wdl;                  ///< With the game's halfmove clock and repetitions taken into account.
  int dtz;                  ///< As `probe_dtz`, by way of the best of `moves`; 0 for a draw.
  std::vector<Move> moves;  ///< Never empty.
};

/// Syzygy endgame tables. Any number of threads may probe one, and any number may be open at once.
/// A probe is empty if the position has castling rights or a table that it needs is missing.
class Tablebases {
 public:
  static constexpr std::string_view default_library = "libfathom.so.1";

  /// Scans the folders and, if they hold tables, loads Fathom. What goes wrong is in `problems`.
  explicit Tablebases(const std::vector<std::string>& folders,
                      std::string_view library = default_library);

  /// The folders in UCI's SyzygyPath: colons part them, and "<empty>" is none.
  static std::vector<std::string> split_path(std::string_view path);

  [[nodiscard]] const TableInventory& inventory() const { return inventory_; }

  /// The inventory's problems, and why Fathom could not be loaded.
  [[nodiscard]] const std::vector<std::string>& problems() const { return problems_; }

  /// Lines for a person: the counts, the coverage of each number of pieces, and the problems.
  [[nodiscard]] std::vector<std::string> report() const;

  /// No position with more pieces, kings included, can be probed. 0 if none can.
  [[nodiscard]] int max_pieces() const { return max_pieces_; }

  /// For use inside a search: it takes no lock. Empty unless the halfmove clock is 0.
  [[nodiscard]] std::optional<Wdl> probe_wdl(const Position& position) const {
    if (position.halfmove_clock() != 0 || !covers(position)) return std::nullopt;
    return look_up_wdl(position);
  }

  /// Plies to the next capture, pawn move or mate with best play, whatever the halfmove clock says:
  /// above 0 for a win, below for a loss, -1 when mated, and beyond 100 either way if the
  /// fifty-move rule draws. Some tables round, and give one ply too few.
  [[nodiscard]] std::optional<int> probe_dtz(const Position& position) const;

  /// The result, and moves that keep it. In a win they are those that bring the next capture, pawn
  /// move or mate nearest, so any choice among them wins; in a loss, those that put it off longest.
  /// A move that repeats a position a third time, or lets the loser do so, counts as a draw. Empty
  /// if there is no legal move.
  [[nodiscard]] std::optional<RootMoves> best_moves(const History& game) const;

 private:
  [[nodiscard]] bool covers(const Position& position) const {
    const Board& board = position.board();
    return count(board.occupied()) <= max_pieces_ && board.rights == board.en_passant();
  }
  [[nodiscard]] std::optional<Wdl> look_up_wdl(const Position& position) const;

  TableInventory inventory_;
  std::vector<std::string> problems_;
  const Fathom* fathom_ = nullptr;
  int max_pieces_ = 0;
};

}  // namespace sixfold::chess
