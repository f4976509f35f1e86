#pragma once

#include <iosfwd>

#include "engine-core/base/error.hpp"
#include "engine-core/chess/tablebases/inventory.hpp"

namespace sixfold::chess {

struct TableTraits {
  bool wide = false;  ///< As in `TableFile`.
};

/// Says what is wrong with a table file. Fathom trusts every byte, and crashes on a bad one.
/// It checks the magic number, the size, the pieces, the code tables and, up to 64 MiB, the index
/// and last blocks. Damage inside the compressed values, or to a larger index, goes unseen.
Result<TableTraits> check_table(std::istream& stream, const TableFile& file);

}  // namespace sixfold::chess
