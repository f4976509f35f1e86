#pragma once

#include "server/net/admission.hpp"
#include "server/net/http.hpp"
#include "server/net/stream.hpp"

namespace sixfold::server::net {

/// Serves HTTP requests on a new connection, and then its WebSocket if it becomes one, until it
/// ends. Returns at once.
void serve(Stream stream, std::shared_ptr<Admission> admission, RequestHandler handler);

}  // namespace sixfold::server::net
