#pragma once

#include "engine-core/table/table.hpp"
#include "server/db/connection.hpp"

namespace sixfold::server {

inline bool is_finish(const Event& event) {
  return std::holds_alternative<event::Finished>(event.body);
}

namespace sql {

/// Writes a finished table's result and changes its players' ratings, unless that has been done.
/// The caller holds the transaction.
void settle(db::Connection& db, const Table& table);

}  // namespace sql
}  // namespace sixfold::server
