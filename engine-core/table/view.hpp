#pragma once

#include <boost/json/object.hpp>

#include "engine-core/table/table.hpp"

// A table as clients see it.
namespace sixfold {

/// The message "table.update": the table's state at this moment, with `events`, which are its last.
std::string update_text(const Table& table, std::span<const Event> events, Time now);

/// What a screen shows of a table that exists, beside what `update_text` states of it. Its fields
/// are described in web/src/table/table.ts. It repeats no step of an event up to `shown`.
boost::json::object view_of(const Table& table, Seq shown);

}  // namespace sixfold
