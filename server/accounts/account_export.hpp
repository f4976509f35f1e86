#pragma once

#include "server/http/call.hpp"

namespace sixfold::server {

/// An AccountExport. It is read a page at a time, so that other downloads come between.
asio::awaitable<std::string> account_export(Reader& reader, std::string account_id);

}  // namespace sixfold::server
