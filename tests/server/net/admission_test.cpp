#include "server/net/admission.hpp"

#include <doctest/doctest.h>

using sixfold::server::net::Admission;

TEST_CASE("with no proxy named, a private network's are believed, but not on the TLS port") {
  const Admission admission({.private_networks = true}, 1);
  for (const char* peer : {"10.1.2.3", "172.31.0.1", "::ffff:192.168.0.9", "fd00::7"}) {
    CHECK(admission.is_proxy(peer, false));
    CHECK(!admission.is_proxy(peer, true));
  }
  for (const char* peer : {"11.0.0.1", "172.32.0.1", "192.0.2.1", "2001:db8::7"}) {
    CHECK(!admission.is_proxy(peer, false));
  }
}

TEST_CASE("a named proxy is the only one") {
  const Admission admission({.addresses = {"10.0.0.1"}}, 1);
  CHECK(admission.is_proxy("10.0.0.1", false));
  CHECK(!admission.is_proxy("10.0.0.2", false));
}
