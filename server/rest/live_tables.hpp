#pragma once

#include "server/app/services.hpp"

namespace sixfold::server {

/// Refuses a caller who hosts or sits at a live table, and says which. An invitation does not
/// count, or a stranger could hold the account back.
Result<void> require_no_live_table(const Services& services, const Account& account);

}  // namespace sixfold::server
