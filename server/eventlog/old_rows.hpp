#pragma once

#include "server/db/pool.hpp"
#include "server/eventlog/log_encoder.hpp"

// Up to schema 11, each event was a row of JSON in `events`. Those rows are read as they are until
// they have been converted, and nothing writes new ones.
namespace sixfold::server::eventlog {

struct OldRow {
  Seq seq = 0;
  std::string body;
  std::string cause;
};

/// The rows must be in order. A body that does not come back from a step's record byte for byte,
/// as a damaged one would not, is kept as text.
std::string run_of(std::span<const OldRow> rows, std::span<const Participant> participants);

/// Keeps conversions out until the transaction ends.
void lock_old_rows(db::Connection& connection);

/// Converts some tables after `from`, in one transaction, and gives the last of them. At the end it
/// gives nothing, and returns the rows' space to the disk.
std::optional<TableId> convert_some(db::Connection& connection, const TableId& from);

/// Converts until no row is left. Any number of nodes may, and a crash loses one batch's work.
Awaitable<> convert_old_rows(db::Pool& pool);

}  // namespace sixfold::server::eventlog
