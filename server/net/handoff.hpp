#pragma once

#include "server/net/io_thread.hpp"
#include "server/net/reader.hpp"

// Joins a connection on an I/O thread to its handler on the loop. The handler is also let go of on
// the loop, so that it may hold whatever lives there.
namespace sixfold::server::net {

std::shared_ptr<Reader> hand_off(IoThread& thread, std::shared_ptr<SocketHandler> handler);
std::shared_ptr<Reader> hand_off(IoThread& thread, std::shared_ptr<FeedHandler> handler);

}  // namespace sixfold::server::net
