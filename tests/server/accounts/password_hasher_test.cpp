#include "server/accounts/password_hasher.hpp"

#include <doctest/doctest.h>

using namespace sixfold::server;

TEST_CASE("passwords past the bound of the queue are refused without waiting for it") {
  Loop loop;
  PasswordHasher hasher(loop);
  std::size_t hashed = 0;
  std::size_t refused = 0;
  std::size_t overflows = 0;
  hasher.on_overflow([&] { ++overflows; });
  constexpr std::size_t bound = PasswordHasher::max_waiting;
  for (std::size_t i = 0; i < 3 * bound; ++i) {
    hasher.hash("correct horse", [&](const auto& hash) { ++(hash ? hashed : refused); });
  }
  CHECK(refused == 0);
  CHECK(overflows > bound);

  loop.run_until([&] { return hashed + refused >= bound; });
  CHECK(refused > hashed);
}
