#include "engine-core/chess/tablebases/fathom.hpp"

#include <algorithm>
#include <array>
#include <list>
#include <span>
#include <tuple>

#include "engine-core/base/split_mix.hpp"
#include "engine-core/base/try.hpp"
#include "engine-core/chess/moves.hpp"
#include "engine-core/chess/tablebases/shared_library.hpp"

namespace sixfold::chess {
namespace {

/// What a probe returns, as tbprobe.h lays it out.
struct Answer {
  static constexpr unsigned failed = 0xFFFF'FFFF;
  static constexpr std::size_t max_list = 193;

  unsigned bits;

  [[nodiscard]] int wdl() const { return static_cast<int>(bits & 15) - 2; }
  [[nodiscard]] int dtz() const { return static_cast<int>(bits >> 20) * (wdl() < 0 ? -1 : 1); }
  [[nodiscard]] bool is_about(Move move) const {
    const unsigned promotion = move.kind() == Move::promotion ? king - move.promoted() : 0;
    return (bits >> 4 & 0x7FFF) == (move.to() | move.from() << 6 | promotion << 12);
  }
};

unsigned en_passant_of(const Board& board) {
  return board.en_passant() != 0 ? first(board.en_passant()) : 0;
}

/// A position of the ending with no capture, so that probing it touches no other table.
Position quiet_position(const Material& material) {
  constexpr Square pawn_squares = 48;
  for (std::uint64_t draws = 0;;) {
    Setup setup;
    const auto place = [&](Piece piece) {
      Square square = 0;
      do {
        square = square_at(0, 1) + static_cast<Square>(split_mix(draws++) % pawn_squares);
      } while (contains(setup.board.occupied(), square));
      setup.board.toggle(piece, bit(square));
    };
    for (const Color color : {white, black}) {
      place({color, king});
      for (const PieceType type : {pawn, knight, bishop, rook, queen}) {
        for (int i = 0; i < material.side(color)[type]; ++i) place({color, type});
      }
    }
    const auto position = Position::from(setup);
    const auto captures = [&](Move move) { return position->is_capture(move); };
    if (position && std::ranges::none_of(legal_moves(*position), captures)) return *position;
  }
}

}  // namespace

// Fathom keeps its tables in global variables, and changing them would pull memory from under
// running probes. So each set of tables gets a copy of the library, which is never unloaded.
Result<const Fathom*> Fathom::open(const std::string& library, const TableInventory& tables) {
  struct Opened {
    std::mutex mutex;
    std::list<Fathom> all;
  };
  // Never destroyed, since other threads may still be probing when the process exits.
  static Opened& opened = *new Opened;  // NOLINT(*-avoid-non-const-global-variables)

  const std::scoped_lock lock(opened.mutex);
  for (const Fathom& fathom : opened.all) {
    if (fathom.library_ == library && fathom.tables_.files == tables.files) return &fathom;
  }
  TRY_ASSIGN(const auto handle, load_unshared(library));
  Fathom& fathom = opened.all.emplace_back();
  fathom.library_ = library;
  fathom.tables_ = tables;
  if (const auto started = fathom.start(handle); !started) {
    opened.all.pop_back();
    return std::unexpected(started.error());
  }
  return &fathom;
}

Result<void> Fathom::start(void* handle) {
  const auto init = reinterpret_cast<Init>(find_symbol(handle, "tb_init"));
  probe_wdl_ = reinterpret_cast<ProbeWdl>(find_symbol(handle, "tb_probe_wdl_impl"));
  probe_root_ = reinterpret_cast<ProbeRoot>(find_symbol(handle, "tb_probe_root_impl"));
  if (init == nullptr || probe_wdl_ == nullptr || probe_root_ == nullptr) {
    return refuse(ErrorCode::invalid_file, library_ + " lacks Fathom's functions");
  }
  // Until October 2022 Fathom took the offsets of wide DTZ maps in bytes, and used them as indices
  // of 16-bit entries. It has no version number, but has not exported this since December 2024.
  reads_wide_ = find_symbol(handle, "probe_table") == nullptr;

  std::string folders;
  for (const std::string& folder : tables_.folders) folders += folder + ":";
  if (!init(folders.c_str())) return refuse(ErrorCode::invalid_file, library_ + " did not start");

  // Debian builds Fathom without locks, so two threads must never be the first to use a table.
  // Each WDL table is first used here, and DTZ tables are only ever used under `root_mutex_`.
  for (const TableFile& file : tables_.files) {
    if (file.damaged || misreads(file)) {
      barred_.push_back(file);
    } else if (file.kind == TableKind::wdl) {
      std::ignore = raw_wdl(quiet_position(file.material));
    }
  }
  return {};
}

// A probe looks at the WDL tables of later endings, but at the DTZ table of its own ending only.
bool Fathom::may_meet_barred(const Board& board, TableKind kind) const {
  if (barred_.empty()) return false;
  const Material material(board);
  return std::ranges::any_of(barred_, [&](const TableFile& file) {
    if (file.kind == TableKind::wdl) return material.can_become(file.material);
    return kind == TableKind::dtz && material == file.material;
  });
}

unsigned Fathom::raw_wdl(const Position& position) const {
  const Board& board = position.board();
  return probe_wdl_(board.sides[white], board.sides[black], board.kings, board.pieces(queen),
                    board.pieces(rook), board.pieces(bishop), board.knights, board.pawns,
                    en_passant_of(board), position.turn() == white);
}

std::optional<int> Fathom::wdl(const Position& position) const {
  if (may_meet_barred(position.board(), TableKind::wdl)) return std::nullopt;
  const Answer answer{raw_wdl(position)};
  if (answer.bits > 4) return std::nullopt;
  return answer.wdl();
}

std::optional<Fathom::Distances> Fathom::distances(const Position& position) const {
  const Board& board = position.board();
  if (may_meet_barred(board, TableKind::dtz)) return std::nullopt;
  std::array<unsigned, Answer::max_list> list{};
  std::unique_lock lock(root_mutex_);
  const Answer answer{probe_root_(board.sides[white], board.sides[black], board.kings,
                                  board.pieces(queen), board.pieces(rook), board.pieces(bishop),
                                  board.knights, board.pawns, 0, en_passant_of(board),
                                  position.turn() == white, list.data())};
  lock.unlock();
  if (answer.bits == Answer::failed) return std::nullopt;

  Distances found{.dtz = answer.dtz()};
  const std::span answers(list.begin(), std::ranges::find(list, Answer::failed));
  for (const Move move : legal_moves(position)) {
    const auto is_it = [move](unsigned bits) { return Answer{bits}.is_about(move); };
    const auto entry = std::ranges::find_if(answers, is_it);
    if (entry == answers.end()) return std::nullopt;
    found.moves.push_back({move, Answer{*entry}.dtz()});
  }
  return found;
}

}  // namespace sixfold::chess
