#include "server/accounts/password_hasher.hpp"

#include <doctest/doctest.h>

using namespace sixfold;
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
    hasher.hash(std::to_string(i), "correct horse",
                [&](const auto& hash) { ++(hash ? hashed : refused); });
  }
  CHECK(refused == 0);
  CHECK(overflows > bound);

  loop.run_until([&] { return hashed + refused >= bound; });
  CHECK(refused > hashed);
}

TEST_CASE("an address with a flood of passwords neither fills the queue nor goes first") {
  Loop loop;
  PasswordHasher hasher(loop);
  std::size_t hashed_of_flood = 0;
  for (std::size_t i = 0; i < 2 * PasswordHasher::max_waiting; ++i) {
    hasher.hash("school", "correct horse",
                [&](const auto& hash) { hashed_of_flood += hash ? 1 : 0; });
  }
  std::optional<bool> hashed;
  hasher.hash("home", "correct horse", [&](const auto& hash) { hashed = hash.has_value(); });
  loop.run_until([&] { return hashed.has_value(); });
  CHECK(*hashed);
  CHECK(hashed_of_flood <= 2);
}
