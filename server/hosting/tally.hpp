#pragma once

#include <span>

#include "server/hosting/request.hpp"
#include "server/runtime/metrics.hpp"

namespace sixfold::server {

/// Counts and logs events that have just been stored. `cause` is the command that they carry out,
/// if any.
void tally(Metrics& metrics, const Table& table, std::span<const Event> events,
           const TableRequest* cause);

}  // namespace sixfold::server
