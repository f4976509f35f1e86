#include "loadtest/target.hpp"

#include <memory>

#include <libpq-fe.h>

#include "engine-core/base/text.hpp"
#include "server/net/listener.hpp"
#include "server/runtime/setup_error.hpp"

namespace sixfold::load {
namespace {

using server::SetupError;

constexpr int highest_port = 65535;

bool is_loopback(std::string_view host) {
  using namespace server::net;
  return host == "localhost" || classify_address(std::string(host)) == AddressKind::loopback;
}

}  // namespace

std::string Target::host() const {
  return (address.contains(':') ? "[" + address + "]" : address) + ":" + std::to_string(port);
}

Target loopback_target(std::string_view url) {
  const bool secure = url.starts_with("https://");
  std::string_view host = secure || url.starts_with("http://") ? url.substr(url.find('/') + 2) : "";
  if (host.ends_with('/')) host.remove_suffix(1);
  const std::size_t colon = host.rfind(':');
  const int port = parse_int(host.substr(colon + 1)).value_or(0);
  if (colon == std::string_view::npos || port < 1 || port > highest_port) {
    throw SetupError(
        "--url needs a scheme, an address and a port, as in https://127.0.0.1:8443, "
        "not " +
        quote(url));
  }
  host = host.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  if (!is_loopback(host)) {
    throw SetupError("load goes only to this machine, and " + quote(host) +
                     " is not a loopback address");
  }
  return {secure, std::string(host == "localhost" ? "127.0.0.1" : host), port};
}

void require_local_database(const std::string& url) {
  using Settings = std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)>;
  const Settings given(PQconninfoParse(url.c_str(), nullptr), PQconninfoFree);
  const Settings defaults(PQconndefaults(), PQconninfoFree);
  if (!given || !defaults) throw SetupError("--database is not a PostgreSQL URL");

  // Both list every keyword, in one order. The defaults come from variables such as PGHOST.
  for (std::size_t i = 0; given.get()[i].keyword != nullptr; ++i) {
    const std::string_view key = given.get()[i].keyword;
    const char* value = given.get()[i].val != nullptr ? given.get()[i].val : defaults.get()[i].val;
    if (value == nullptr || (key != "host" && key != "hostaddr" && key != "service")) continue;
    for (const std::string_view host : split(value, ',')) {
      if (key != "service" && (host.empty() || host.starts_with('/') || is_loopback(host)))
        continue;
      throw SetupError("--database must name a socket folder or a loopback address, not the " +
                       std::string(key) + " " + quote(host));
    }
  }
}

}  // namespace sixfold::load
