#pragma once

#include "server/net/http.hpp"
#include "server/net/stream.hpp"

namespace sixfold::server::net {

/// Sends the body of a streamed response whose head is staged on `stream`, until either side ends
/// it. `hold` is kept until then. HTTP/1.0 has no chunks, only the end.
asio::awaitable<void> serve_feed(Stream stream, bool chunked, std::shared_ptr<FeedHandler> handler,
                                 std::shared_ptr<void> hold);

}  // namespace sixfold::server::net
