#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine-core/chess/tablebases/material.hpp"

namespace sixfold::chess {

enum class TableKind {
  wdl,  ///< Win, draw or loss: *.rtbw.
  dtz,  ///< Distance to zeroing the halfmove clock: *.rtbz.
};

struct TableFile {
  std::string path;
  Material material;
  TableKind kind;
  std::uint64_t bytes = 0;
  std::int64_t modified = 0;  ///< Good only for seeing that the file has changed.
  bool damaged = false;
  bool wide = false;  ///< A DTZ table with 16-bit distances, as a few of seven pieces are.

  bool operator==(const TableFile&) const = default;
};

/// How many of the endings with one number of pieces have sound tables.
struct Coverage {
  int pieces = 0;
  int endings = 0;
  int wdl = 0;
  int dtz = 0;
  std::vector<std::string> missing;  ///< File names, those of damaged files included.
};

/// What a list of folders holds. Taking it needs no Fathom.
struct TableInventory {
  std::vector<std::string> folders;   ///< Those that could be read, as absolute paths.
  std::vector<TableFile> files;       ///< Of several copies of a table, the first folder's.
  std::vector<Coverage> coverage;     ///< From three pieces up to the most that any file has.
  std::vector<std::string> problems;  ///< A sentence for each bad folder or file.

  static TableInventory scan(const std::vector<std::string>& folders);

  /// Damaged files do not count.
  [[nodiscard]] int count(TableKind kind) const;

  /// The most pieces up to which no file is missing, or 0.
  [[nodiscard]] int complete_pieces() const;
};

}  // namespace sixfold::chess
