#pragma once

#include <span>
#include <string>

#include "engine-core/table/table.hpp"

namespace sixfold {

/// The message "table.update": the table's state at this moment, with `events`, which are its last.
std::string update_text(const Table& table, std::span<const Event> events, Time now);

}  // namespace sixfold
