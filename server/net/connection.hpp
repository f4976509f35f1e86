#pragma once

#include "server/net/admission.hpp"
#include "server/net/http.hpp"
#include "server/net/stream.hpp"

namespace sixfold::server::net {

/// Serves HTTP requests on a new connection, until it ends or becomes a WebSocket or a feed.
asio::awaitable<void> serve(Stream stream, std::shared_ptr<Admission> admission,
                            RequestHandler handler);

}  // namespace sixfold::server::net
