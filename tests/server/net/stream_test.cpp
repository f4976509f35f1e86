#include "server/net/stream.hpp"

#include <boost/asio/io_context.hpp>
#include <doctest/doctest.h>

namespace sixfold::server::net {
namespace {

TEST_CASE("a connection has the kernel's round trip, until it is closed") {
  using asio::ip::tcp;
  asio::io_context context;
  tcp::acceptor acceptor(context, {asio::ip::address_v4::loopback(), 0});
  tcp::socket client(context);
  client.connect(acceptor.local_endpoint());
  Stream stream(acceptor.accept(context), nullptr, Role::server);
  CHECK(stream.round_trip().count() > 0);
  stream.close();
  CHECK(stream.round_trip().count() == 0);
}

}  // namespace
}  // namespace sixfold::server::net
