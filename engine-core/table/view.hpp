#pragma once

#include <boost/json/object.hpp>

#include "engine-core/table/table.hpp"

namespace sixfold {

/// What a screen shows of a table that exists, beside what `update_text` states of it. Its fields
/// are described in web/src/table/table.ts. It repeats no step of an event up to `shown`.
boost::json::object view_of(const Table& table, Seq shown);

}  // namespace sixfold
