#pragma once

#include "server/net/reader.hpp"

namespace sixfold::server::net {

/// Sends a streamed response until either side ends it, and keeps `hold` until then. Its headers
/// must be the server's own text. `http_version` is the request's, such as 11 for HTTP/1.1.
asio::awaitable<void> serve_feed(Stream stream, Headers headers, std::shared_ptr<Reader> reader,
                                 unsigned http_version, bool head_only, std::shared_ptr<void> hold);

}  // namespace sixfold::server::net
