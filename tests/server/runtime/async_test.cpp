#include "server/runtime/async.hpp"

#include <doctest/doctest.h>

using namespace sixfold;
using namespace sixfold::server;

TEST_CASE("an exception in essential work stops the loop, even if another thread threw it") {
  Loop loop;
  asio::thread_pool thread(1);
  spawn_essential(loop, run_on(thread, [] { throw std::logic_error("a bug"); }));
  CHECK_THROWS_AS(loop.run_until([] { return false; }), std::logic_error);
}
