#pragma once

#include <string>

#include "engine-core/table/table.hpp"

namespace sixfold::server {

/// Who has the seat, as records name them.
std::string seat_name(const Seat& seat);

/// The game so far as PGN, with its players, date and clocks. For chess tables only.
std::string table_pgn(const Table& table);

}  // namespace sixfold::server
