#pragma once

#include <string>

#include "server/tables/table.hpp"

namespace sixfold::server {

/// The game so far as PGN, with its players, date and time control. For chess tables only.
std::string table_pgn(const Table& table);

}  // namespace sixfold::server
