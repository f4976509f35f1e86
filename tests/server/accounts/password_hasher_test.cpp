#include "server/accounts/password_hasher.hpp"

#include <doctest/doctest.h>

#include "server/runtime/metrics.hpp"

using namespace sixfold;
using namespace sixfold::server;

namespace {

struct Answers {
  std::size_t hashed = 0;
  std::size_t refused = 0;
};

Awaitable<> hash_from(PasswordHasher& hasher, std::string address, Answers& answers) {
  const auto hash = co_await hasher.hash(address, "correct horse");
  ++(hash ? answers.hashed : answers.refused);
  co_return Result<void>();
}

}  // namespace

TEST_CASE("passwords past the bound of the queue are refused without waiting for it") {
  Loop loop;
  Metrics metrics;
  PasswordHasher hasher(loop, metrics);
  Answers answers;
  constexpr std::size_t bound = PasswordHasher::max_waiting;
  for (std::size_t i = 0; i < 3 * bound; ++i) {
    spawn(loop, hash_from(hasher, std::to_string(i), answers));
  }
  loop.run_until([&] { return answers.hashed + answers.refused > bound; });
  CHECK(answers.refused > answers.hashed);
  CHECK(metrics.render().contains("overflows_total{queue=\"passwords\"} " +
                                  std::to_string(answers.refused) + "\n"));
}

TEST_CASE("an address with a flood of passwords neither fills the queue nor goes first") {
  Loop loop;
  Metrics metrics;
  PasswordHasher hasher(loop, metrics);
  Answers school;
  Answers home;
  for (std::size_t i = 0; i < 2 * PasswordHasher::max_waiting; ++i) {
    spawn(loop, hash_from(hasher, "school", school));
  }
  spawn(loop, hash_from(hasher, "home", home));
  loop.run_until([&] { return home.hashed + home.refused > 0; });
  CHECK(home.hashed == 1);
  CHECK(school.hashed <= 2);
}
