#pragma once

#include "server/net/admission.hpp"
#include "server/net/io_thread.hpp"

namespace sixfold::server::net {

/// What all of a port's connections share.
struct Service {
  Loop& loop;
  std::shared_ptr<Admission> admission;
  RequestHandler handler;  ///< For the loop to call.
};

/// Serves HTTP requests on a new connection, until it ends or becomes a WebSocket or a feed. Run it
/// on `thread`, whose context the socket must have. `tls` is null for plain HTTP.
asio::awaitable<void> serve(IoThread& thread, TcpSocket socket, std::shared_ptr<SSL_CTX> tls,
                            std::shared_ptr<const Service> service);

}  // namespace sixfold::server::net
