#pragma once

#include "server/db/pool.hpp"
#include "server/hosting/summary.hpp"

// LEGACY: each goes with its last use.
namespace sixfold::server {

template <class T>
Awaitable<> legacy_then(Awaitable<T> work, auto done) {
  done(co_await std::move(work));
  co_return Result<void>();
}

constexpr const char* legacy_summaries_sql =
    "select table_id, seq, summary, coalesce(origin, '') from lobby where summary is not null";

inline Awaitable<std::vector<StoredSummary>> legacy_summaries(db::Pool& pool) {
  return pool.query<StoredSummary>(db::Queue::tables, legacy_summaries_sql);
}

}  // namespace sixfold::server
