#pragma once

#include <iosfwd>

#include "engine-core/base/error.hpp"
#include "engine-core/chess/tablebases/inventory.hpp"

namespace sixfold::chess {

struct TableTraits {
  bool wide = false;  ///< As in `TableFile`.
};

/// Says what is wrong with a table file. Fathom trusts every byte, and crashes on a bad one.
Result<TableTraits> check_table(std::istream& stream, const TableFile& file);

}  // namespace sixfold::chess
