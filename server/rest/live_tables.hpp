#pragma once

#include "server/http/call.hpp"

namespace sixfold::server {

/// Refuses a caller who hosts or sits at a live table, and says which. An invitation does not
/// count, or a stranger could hold the account back.
void require_no_live_table(const Call& call, ApiCode code);

}  // namespace sixfold::server
